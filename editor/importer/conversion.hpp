#pragma once

#include "importer/model.hpp"

struct aiScene;

namespace kakera::importer {

/// Fills in a model, whose own file is already listed, from Assimp's scene. Throws Error, with the cause alone.
void convert(const aiScene& scene, Model& model, std::vector<std::filesystem::path> texture_folders);

} // namespace kakera::importer
