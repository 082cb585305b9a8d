#include "foundation/oscillation.hpp"

namespace kakera {

float oscillation(const Random& random, std::uint32_t channel, double cycles, float irregularity) {
  constexpr std::uint32_t channels = 16;
  const float own = random.either_way(channel);
  const double swings = 2 * cycles * (1 + 0.25F * irregularity * own);
  const auto swing = static_cast<std::uint32_t>(static_cast<std::uint64_t>(swings));
  const float size = 1 - 0.6F * irregularity * random.unit(channel + channels * (swing + 1));
  const bool starts_back = irregularity > 0.5F && random.unit(channel + channels / 2) < 0.5F;
  const float arch = std::sin(pi * static_cast<float>(glm::fract(swings)));
  return (swing % 2 == 1) != starts_back ? -size * arch : size * arch;
}

vec3 oscillation(const Random& random, std::uint32_t channel, double cycles, float irregularity, vec3 amplitudes) {
  for (int axis = 0; axis < 3; ++axis) {
    if (amplitudes[axis] != 0) {
      amplitudes[axis] *= oscillation(random, channel + axis, cycles, irregularity);
    }
  }
  return amplitudes;
}

} // namespace kakera
