#pragma once

#include "importer/model.hpp"

namespace kakera::importer {

/// Reads a model in this process, which a bad file may crash. Only kakera-import should. Throws Error.
Model read_model(const std::filesystem::path& path, const std::filesystem::path& texture_folder = {});

} // namespace kakera::importer
