#pragma once

#include "foundation/math.hpp"
#include "schema/value.hpp"

#include <kakera/shards.hpp>

namespace kakera {

/// The box that a model's spots are fractions of.
inline Aabb box_of(const Mesh& mesh) {
  Aabb box;
  for (const Vertex& vertex : mesh.vertices) {
    box.add(to_glm(vertex.position));
  }
  return box;
}

/// The shard whose centre is nearest to each spot, in the spots' order. Two spots can fall in one shard after a new
/// cut, and the second then takes a neighbour. So no shard is listed twice, and the list ends early when none is left.
inline std::vector<std::uint32_t> shards_at(const Spots& spots, const Shards& broken, bool skips_fixed) {
  const std::vector<Shard>& shards = broken.shards;
  const Aabb box = box_of(broken.mesh);
  std::vector<std::uint32_t> found;
  std::vector<bool> taken(shards.size());
  for (const glm::vec4 spot : spots) {
    const vec3 place = glm::mix(box.low, box.high, vec3(spot));
    std::uint32_t nearest = 0;
    float least = INFINITY;
    for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
      const float distance = glm::distance(to_glm(shards[shard].center), place);
      if (distance < least && !taken[shard] && !(skips_fixed && shards[shard].fixed)) {
        least = distance;
        nearest = shard;
      }
    }
    if (std::isinf(least)) {
      break;
    }
    taken[nearest] = true;
    found.push_back(nearest);
  }
  return found;
}

} // namespace kakera
