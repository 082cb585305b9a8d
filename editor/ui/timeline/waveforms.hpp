#pragma once

#include "importer/sound.hpp"

#include <map>

namespace kakera::ui {

/// Keeps each recording's loudness over time, so that drawing it does not read its samples again.
class Waveforms {
public:
  /// The loudest sample between two times of the recording, from 0 to 1.
  float peak(const importer::Sound& sound, double from, double to);
  void clear() { peaks_.clear(); }

private:
  std::map<std::uint64_t, std::vector<float>> peaks_;
};

} // namespace kakera::ui
