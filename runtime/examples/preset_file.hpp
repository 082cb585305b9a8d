#pragma once

#include <filesystem>
#include <fstream>
#include <iostream>
#include <kakera/kakera.hpp>
#include <sstream>

/// The runtime takes bytes and never opens a file. What is wrong goes to standard error.
inline std::optional<kakera::Preset> read_preset(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    std::cerr << path.string() << ": It cannot be opened.\n";
    return std::nullopt;
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  kakera::Loaded loaded = kakera::load(bytes.str());
  for (const kakera::Diagnostic& diagnostic : loaded.diagnostics) {
    std::cerr << path.string() << ": " << diagnostic.pointer << ": " << diagnostic.message << '\n';
  }
  return loaded.preset;
}
