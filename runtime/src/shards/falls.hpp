#pragma once

#include "shards/ballistic.hpp"
#include "shards/lanes.hpp"

namespace kakera {

/// Many shards' falls, laid out for vector instructions. Ballistic::at is the reference that they agree with.
class Falls {
public:
  explicit Falls(std::size_t count = 0) : blocks_((count + lanes::block - 1) / lanes::block) {}

  void set(std::size_t shard, const Ballistic& fall);
  /// `out` has a place for each shard. With float for `F`, this is the portable fallback.
  template <class F = lanes::Lanes>
  void sample_all(float seconds, std::span<Placing> out) const;

private:
  using Numbers = std::array<float, lanes::block>;
  using Triples = std::array<Numbers, 3>;

  struct Hop {
    Numbers time;
    Triples position, velocity, half_acceleration;
  };

  struct Block {
    std::array<Hop, Ballistic::landings + 1> hops;
    Triples axis, settle_axis, down, up;
    Numbers rest_time, spin, settle_angle, coast, height, radius, floor_level;
  };

  std::vector<Block> blocks_;
};

} // namespace kakera
