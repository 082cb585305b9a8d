#pragma once

#include "importer/model.hpp"

// How kakera-import hands a model to the program that started it. Both are of one build.
namespace kakera::importer {

std::string packed(const Model& model);
Model unpacked(std::string bytes);

} // namespace kakera::importer
