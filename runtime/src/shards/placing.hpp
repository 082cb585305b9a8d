#pragma once

#include "core/math.hpp"

#include <span>

namespace kakera {

/// A shard's centre of mass, and how far it has turned since the break.
struct Placing {
  vec3 position{0};
  quat turn = no_rotation;
};

} // namespace kakera
