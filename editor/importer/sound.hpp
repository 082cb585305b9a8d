#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kakera::importer {

struct Sound {
  std::string name;           ///< This is the file's name without folder and ending.
  int rate = 0;               ///< Samples a second.
  std::vector<float> samples; ///< Left and right alternate.
  std::string bytes;          ///< A game gets these: Ogg Vorbis or MP3 as they came, and anything else as 16-bit WAV.
  std::string ending;         ///< It suits `bytes`, and has its dot.
  std::uint64_t hash = 0;

  double seconds() const { return static_cast<double>(samples.size()) / 2 / rate; }
};

/// Tells whether the name ends as a sound's does, in any letter case.
bool is_sound_file(const std::filesystem::path& path);

/// Throws Error, naming the file and the cause.
Sound read_sound(const std::filesystem::path& path);

/// The bytes of a 16-bit WAV file.
std::string encode_wav(std::span<const float> samples, int channels, int rate);

} // namespace kakera::importer
