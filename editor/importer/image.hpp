#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace kakera::importer {

struct Image {
  std::string name; ///< The file's name without folder and ending.
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba; ///< Upright, rows from the top, straight alpha.
  std::string bytes;              ///< As a game should get it: a PNG, JPEG or WebP that needs no turning.
  std::string ending;             ///< Of `bytes`, with its dot.
  std::uint64_t hash = 0;         ///< Of `bytes`.
};

/// Whether the name ends as a picture's does, in any letter case.
bool is_image_file(const std::filesystem::path& path);

/// Throws Error, naming the file and the cause.
Image read_image(const std::filesystem::path& path);

/// The same for a file's bytes. `path` names it.
Image decode_image(std::string bytes, const std::filesystem::path& path);

/// With its dot, in lower case.
std::string ending_of(const std::filesystem::path& path);
std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0);

} // namespace kakera::importer
