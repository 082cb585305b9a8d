#pragma once

#include "foundation/random.hpp"

namespace kakera {

/// Seven numbers that each swing between -1 and 1, from 0, once in a cycle.
struct Oscillation {
  vec3 shift, turn;
  float squash;
};

/// Each number follows a sine when `irregularity` is 0. At 1 each has its own pace, and each swing its own size.
/// `cycles` is not negative.
Oscillation oscillation(const Random& random, double cycles, float irregularity);

} // namespace kakera
