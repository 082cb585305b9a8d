#include "ui/timeline/waveforms.hpp"

#include <algorithm>
#include <cmath>

namespace kakera::ui {

float Waveforms::peak(const importer::Sound& sound, double from, double to) {
  constexpr std::size_t samples_a_peak = 128;
  std::vector<float>& peaks = peaks_[sound.hash];
  if (peaks.empty()) {
    peaks.resize(sound.samples.size() / samples_a_peak + 1);
    for (std::size_t index = 0; index < sound.samples.size(); ++index) {
      peaks[index / samples_a_peak] = std::max(peaks[index / samples_a_peak], std::abs(sound.samples[index]));
    }
  }
  const auto place = [&](double seconds, int after) {
    const double index = std::floor(seconds * sound.rate * 2 / samples_a_peak) + after;
    return peaks.begin() + static_cast<std::ptrdiff_t>(std::clamp(index, 0.0, static_cast<double>(peaks.size())));
  };
  const std::span range(place(from, 0), place(to, 1));
  return range.empty() ? 0 : std::min(std::ranges::max(range), 1.0F);
}

} // namespace kakera::ui
