#pragma once

#include "core/math.hpp"

#include <kakera/shards.hpp>

#include <memory>

namespace kakera {

/// How a shard comes to lie on a floor, taking it for a disc.
struct Lie {
  vec3 down = -y_axis; ///< The side that it rests on.
  float height = 0;    ///< Of its centre above that side.
  float radius = 0;
};

/// Triangles of one shard within one section.
struct Run {
  std::uint32_t shard = 0;
  IndexRange indices;
};

/// Shards made ready to play.
struct Rubble {
  /// They must be sound.
  explicit Rubble(std::shared_ptr<const Shards> broken);

  std::shared_ptr<const Shards> shards;
  std::uint64_t mesh_id;
  std::vector<Lie> lies;
  std::vector<std::vector<Run>> runs; ///< By section.
  std::size_t run_count = 0;
  vec3 low{0}, high{0};
};

/// What is wrong with shards from a file or a game, or null.
const char* fault_in(const Shards& shards);

} // namespace kakera
