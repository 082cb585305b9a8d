#pragma once

#include "playback/preset_settings.hpp"

#include <kakera/instance.hpp>

namespace kakera {

/// Adds up what an instance's effects ask of the game.
struct FeedbackSum {
  vec3 camera_offset{0};
  vec3 camera_angles{0}; ///< Degrees.
  float fov_offset = 0;
  double time_scale = 1;
  std::span<AnchorFeedback> anchors;
  std::span<const AnchorSettings> anchor_settings;

  /// Counts `times` arrivals of that value, of which the last was `age` seconds ago.
  void add_arrivals(std::uint32_t anchor, double times, double value, double age) {
    const AnchorSettings& own = anchor_settings[anchor];
    const float left = 1 - progress(age, own.pulse_time);
    AnchorFeedback& sum = anchors[anchor];
    sum.scale = glm::max(sum.scale, 1 + own.pulse * left * left);
    sum.arrivals = static_cast<std::uint32_t>(glm::min(sum.arrivals + times, 4e9));
    sum.paid += times * value;
  }
};

} // namespace kakera
