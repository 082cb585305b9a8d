#pragma once

#include "measuring.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace kakera::bench {

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The processor time that one run of the work takes, on all of this program's threads.
inline double processor_seconds_of(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The least processor time that each piece of slow work takes. They take turns.
inline std::vector<double> processor_seconds(const std::vector<Work>& works, int turns = 3) {
  std::vector<double> best(works.size(), HUGE_VAL);
  for (int turn = 0; turn < turns; ++turn) {
    for (std::size_t i = 0; i < works.size(); ++i) {
      best[i] = std::min(best[i], processor_seconds_of(works[i]));
    }
  }
  return best;
}

} // namespace kakera::bench
