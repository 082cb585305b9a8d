#include "effects/camera_shake/camera_shake.hpp"

#include "foundation/oscillation.hpp"

namespace kakera {
namespace {

/// A kick takes this long to build up, so that the camera moves there and does not cut.
constexpr double attack_seconds = 0.03;

} // namespace

void CameraShake::add_feedback(FeedbackSum& sum, Time now) const {
  const double elapsed = real_time(now);
  if (reduced_motion_ || elapsed <= 0 || elapsed >= settings_.duration) {
    return;
  }
  const Oscillation swing = oscillation(Random(seed + settings_.seed), elapsed * settings_.frequency, 1);
  const float size = settings_.envelope(progress(elapsed, settings_.duration));
  const float push = size * smooth(progress(elapsed, attack_seconds));
  sum.camera_offset += vec3(1, 1, 0) * (settings_.shake * size) * swing.shift + settings_.kick * push;
  sum.camera_angles += vec3(0.5F, 0.5F, 1) * (settings_.turn * size) * swing.turn;
  sum.fov_offset += settings_.fov * push;
}

} // namespace kakera
