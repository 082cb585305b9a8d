#pragma once

#include "motion/tracks.hpp"

namespace kakera {

/// What a kernel needs to sample tracks at one time.
struct TrackSample {
  const Segment* segments = nullptr;
  const SegmentWindow* windows = nullptr; ///< Each track has the one that holds the time.
  const float* turn_units = nullptr;      ///< Each track has one, and a vector can be loaded from the last.
  std::uint32_t steps_begun = 0;          ///< It has a bit for each of the window's steps up to the time.
  float step = 0;
  float move_unit = 0;
  mat3 turn{1}; ///< This and the shift lead from the world that the tracks were baked in.
  vec3 shift{0};
};

} // namespace kakera
