#pragma once

#include <filesystem>
#include <vector>

namespace kakera::importer {

/// Rewrites a glTF or GLB file as one GLB that Assimp reads rightly: Draco and meshopt decoded, attributes as floats,
/// and texture transforms applied. Adds the files that it reads to `files`. Throws Error, with the cause alone.
std::string plain_glb(std::string_view bytes, const std::filesystem::path& folder,
                      std::vector<std::filesystem::path>& files);

} // namespace kakera::importer
