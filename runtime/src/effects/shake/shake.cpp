#include "effects/shake/shake.hpp"

#include "foundation/oscillation.hpp"

namespace kakera {
namespace {

enum Channel : std::uint32_t { Position = 0, Rotation = 3, Squash = 6 };

} // namespace

void Shake::shake(Copy& copy) const {
  const double elapsed = copy.time - start;
  if (elapsed <= 0 || (elapsed >= settings_.duration && !settings_.forever)) {
    return;
  }
  const Random random(seed + settings_.seed, copy.index);
  const double cycles = elapsed * settings_.frequency;
  const float size = settings_.envelope(progress(elapsed, settings_.duration));
  const vec3 shift = oscillation(random, Position, cycles, settings_.irregularity, settings_.position * size);
  copy.pose.position += shift;
  copy.shaken_by += shift;
  copy.pose.rotation *= rotation_by(
      oscillation(random, Rotation, cycles, settings_.irregularity, glm::radians(settings_.rotation) * size));
  if (settings_.squash != 0) {
    const float wider =
        std::exp(settings_.squash * size * oscillation(random, Squash, cycles, settings_.irregularity) / 2);
    copy.pose.scale *= vec3(wider, 1 / (wider * wider), wider);
  }
}

} // namespace kakera
