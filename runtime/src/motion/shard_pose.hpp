#pragma once

#include "foundation/math.hpp"

#include <span>

namespace kakera {

/// A shard's centre of mass, and how far it has turned since the break.
struct ShardPose {
  vec3 position{0};
  quat turn = no_rotation;
};

struct Landing {
  std::uint32_t shard = 0;
  float time = 0;  ///< The seconds after the break.
  float speed = 0; ///< The metres a second at which it hit.
};

} // namespace kakera
