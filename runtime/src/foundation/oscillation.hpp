#pragma once

#include "foundation/random.hpp"

namespace kakera {

/// Swings between -1 and 1, from 0, once in each of `cycles`. It is a sine when `irregularity` is 0. At 1 each
/// channel has its own pace and each swing its own size.
float oscillation(const Random& random, std::uint32_t channel, double cycles, float irregularity);

/// Does the same on three channels from `channel` on, times the amplitudes.
vec3 oscillation(const Random& random, std::uint32_t channel, double cycles, float irregularity, vec3 amplitudes);

} // namespace kakera
