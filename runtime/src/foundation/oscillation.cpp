#include "foundation/oscillation.hpp"

#include <array>

namespace kakera {
namespace {

/// The sine of pi x, for x from 0 to 1, as a series in x(1 - x). It is exact to a float.
float arch(float x) {
  const float y = x * (1 - x);
  return y * (pi + y * (pi + y * (1.1154725F + y * (0.2048249F + y * 0.02349F))));
}

} // namespace

Oscillation oscillation(const Random& random, double cycles, float irregularity) {
  constexpr std::uint32_t lanes = 8;
  // The pattern starts again after this many cycles, so that the count of swings fits in 32 bits.
  constexpr double period = 0x1p29;
  cycles = cycles < period ? cycles : std::fmod(cycles, period);
  const float chance_to_start_back = irregularity > 0.5F ? 0.5F : 0;
  // The loop has no branch and no call, so that the compiler makes vector instructions of it.
  std::array<float, lanes> values;
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    const double swings = 2 * cycles * (1 + 0.25F * irregularity * random.either_way(lane));
    const auto whole = static_cast<std::int32_t>(swings);
    const auto swing = static_cast<std::uint32_t>(whole);
    const float size = 1 - 0.6F * irregularity * random.unit(lane + 2 * lanes * (swing + 1));
    const std::uint32_t starts_back = random.unit(lane + lanes) < chance_to_start_back ? 1 : 0;
    const auto sign = static_cast<float>(1 - 2 * static_cast<int>((swing + starts_back) % 2));
    values[lane] = sign * size * arch(static_cast<float>(swings - whole));
  }
  return {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}, values[6]};
}

} // namespace kakera
