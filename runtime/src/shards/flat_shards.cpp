#include "shards/flat_shards.hpp"

namespace kakera {

void rest_on_edges(ShardSet& shards) {
  // Quarter turns keep a resting piece's pixels on the grid, and a piece is most stable on its lowest side.
  constexpr std::array sides{vec3(0, -1, 0), vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0)};
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    const vec3 center = to_glm(shards.shards->shards[shard].center);
    const Aabb& box = shards.piece_bounds[shard];
    RestingFace& face = shards.resting_faces[shard];
    if (box.empty()) {
      continue;
    }
    face = {.height = INFINITY, .radius = longest(box.high - box.low) / 2};
    for (const vec3 side : sides) {
      const float height = glm::max(glm::dot(box.low - center, side), glm::dot(box.high - center, side));
      if (height < face.height) {
        face.down = side;
        face.height = height;
      }
    }
  }
}

} // namespace kakera
