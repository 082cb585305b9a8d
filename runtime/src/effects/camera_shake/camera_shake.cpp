#include "effects/camera_shake/camera_shake.hpp"

#include "foundation/oscillation.hpp"

namespace kakera {
namespace {

enum Channel : std::uint32_t { Offset = 0, Turn = 3 };

/// A kick takes this long to build up, so that the camera moves there and does not cut.
constexpr double attack_seconds = 0.03;

} // namespace

void CameraShake::add_feedback(FeedbackSum& sum, Time now) const {
  const double elapsed = real_time(now);
  if (reduced_motion_ || elapsed <= 0 || elapsed >= settings_.duration) {
    return;
  }
  const Random random(seed + settings_.seed);
  const double cycles = elapsed * settings_.frequency;
  const float size = settings_.envelope(progress(elapsed, settings_.duration));
  const float push = size * smooth(progress(elapsed, attack_seconds));
  sum.camera_offset +=
      oscillation(random, Offset, cycles, 1, vec3(1, 1, 0) * (settings_.shake * size)) + settings_.kick * push;
  sum.camera_angles += oscillation(random, Turn, cycles, 1, vec3(0.5F, 0.5F, 1) * (settings_.turn * size));
  sum.fov_offset += settings_.fov * push;
}

} // namespace kakera
