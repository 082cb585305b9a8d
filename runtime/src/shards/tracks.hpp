#pragma once

#include "core/math.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace kakera {

/// A shard's centre of mass, and how far it has turned since the break.
struct Placing {
  vec3 position{0};
  quat turn = no_rotation;
};

struct Landing {
  std::uint32_t shard = 0;
  float time = 0;  ///< Seconds after the break.
  float speed = 0; ///< Into what it hit, in metres a second.
};

/// Simulated motion, in the world that it was baked in. Any time costs the same to sample.
class Tracks {
public:
  /// Null, with the cause in `error`, unless `bytes` are sound tracks of exactly `shards` shards.
  static std::shared_ptr<const Tracks> decode(std::span<const std::uint8_t> bytes, std::uint32_t shards,
                                              std::string& error);

  /// Smooth between steps, and held before 0 and after the shard rests.
  Placing sample(std::uint32_t shard, float seconds) const;
  /// Every shard at once; `out` has a place for each.
  void sample_all(float seconds, std::span<Placing> out) const;
  /// Each shard's first landing, and hard later ones, in order of time.
  std::span<const Landing> landings() const;
};

} // namespace kakera
