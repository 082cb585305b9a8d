#include "effects/shake/shake.hpp"

#include "foundation/oscillation.hpp"

namespace kakera {

void Shake::shake(Copy& copy) const {
  const double elapsed = copy.time - start;
  if (elapsed <= 0 || (elapsed >= settings_.duration && !settings_.forever)) {
    return;
  }
  const Oscillation swing =
      oscillation(Random(seed + settings_.seed, copy.index), elapsed * settings_.frequency, settings_.irregularity);
  const float size = settings_.envelope(progress(elapsed, settings_.duration));
  const vec3 shift = settings_.position * size * swing.shift;
  copy.pose.position += shift;
  copy.shaken_by += shift;
  copy.pose.rotation *= rotation_by(glm::radians(settings_.rotation) * size * swing.turn);
  if (settings_.squash != 0) {
    const float wider = std::exp(settings_.squash * size * swing.squash / 2);
    copy.pose.scale *= vec3(wider, 1 / (wider * wider), wider);
  }
}

} // namespace kakera
