#pragma once

#include "playing.hpp"

namespace kakera {

/// A preset whose actor "wall" is made of cubes of side 1, with one corner at its point. The cube in column x and row y
/// is shard x + columns * y. Each is bonded to those beside it.
struct Bricks {
  int columns = 7;
  int rows = 5;
  std::string settings;       ///< These are more fields for the effect, each followed by a comma.
  std::string actor_settings; ///< These are more fields for the actor, likewise.
  std::string more_actors;    ///< Each has a comma before it.
  std::vector<PackedChunk> chunks;

  std::string text() const {
    Shards shards;
    std::vector<PackedBond> bonds;
    std::vector<PackedFace> faces;
    for (const bool inner : {false, true}) {
      const auto first = static_cast<std::uint32_t>(shards.mesh.indices.size());
      for (int shard = 0; shard < columns * rows; ++shard) {
        const glm::ivec3 cell(shard % columns, shard / columns, 0);
        for (const glm::ivec3 side : {glm::ivec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
          const glm::ivec3 next = cell + side;
          const int other = next.x + columns * next.y;
          if (inner == (next.z == 0 && next.x >= 0 && next.x < columns && next.y >= 0 && next.y < rows)) {
            add_square(shards.mesh, vec3(cell) + 0.5F, side, shard);
            if (inner) {
              faces.push_back({6, static_cast<std::uint32_t>(other)});
            }
            if (inner && other > shard) {
              bonds.push_back({static_cast<std::uint16_t>(shard), static_cast<std::uint16_t>(other), 1});
            }
          }
        }
        if (inner) {
          shards.shards.push_back(cube_at(vec3(cell) + 0.5F));
        }
      }
      shards.mesh.sections.push_back(
          {{first, static_cast<std::uint32_t>(shards.mesh.indices.size()) - first}, 0, inner});
    }
    BakedSettings baked;
    EXPECT_EQ(authoring::pack(shards, baked), nullptr);
    std::string buffers;
    for (const auto& [name, bytes] : {std::pair("mesh", baked.mesh),
                                      {"sections", baked.sections},
                                      {"shards", baked.shards},
                                      {"bonds", authoring::bytes_of(bonds)},
                                      {"faces", authoring::bytes_of(faces)},
                                      {"chunks", authoring::bytes_of(chunks)}}) {
      buffers += std::string(", \"") + name + "\": " + authoring::value_text(bytes);
    }
    return R"({"format": "kakera-preset", "version": 2, "anchors": [{"name": "target"}], "actors": [{"kind": "model", )" +
           actor_settings + R"("name": "wall", "point": "source", "effects": [{"kind": "glass_explode", )" + settings +
           R"("name": "explode", "breaks": "at_hits", "chips": 0, "flash": 0}]})" + more_actors +
           R"(], "baked": [{"name": "wall")" + buffers + "}]}";
  }

private:
  static void add_square(Mesh& mesh, vec3 center, vec3 normal, std::uint32_t piece) {
    const vec3 across(normal.y, normal.z, normal.x);
    const vec3 up = glm::cross(normal, across);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const vec3 corner : {-across - up, across - up, across + up, up - across}) {
      mesh.vertices.push_back(
          {.position = plain(center + (normal + corner) / 2.0F), .normal = plain(normal), .piece = piece});
    }
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }

  static Shard cube_at(vec3 center) {
    Shard shard{plain(center), 1};
    for (unsigned corner = 0; corner < 8; ++corner) {
      shard.hull.push_back(plain(vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) - 0.5F));
    }
    return shard;
  }
};

/// A hit on the centre of the cube in that column and row.
inline TimedHit hit_on(double time, int column, int row, float radius = 0.4F, float strength = 1) {
  return {time, plain(vec3(column, row, 0) + 0.5F), {0, 0, -1}, radius, strength};
}

inline std::vector<std::uint32_t> loose_shards(const Instance& instance, std::uint32_t actor = 0) {
  std::vector<std::uint32_t> loose;
  for (std::uint32_t body = 0; const auto state = instance.shard_state(actor, body); ++body) {
    if (state->loose) {
      loose.push_back(body);
    }
  }
  return loose;
}

} // namespace kakera
