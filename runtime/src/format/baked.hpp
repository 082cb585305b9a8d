#pragma once

#include "core/node.hpp"
#include "effects/assets.hpp"

#include <bit>

namespace kakera {

static_assert(std::endian::native == std::endian::little,
              "baked buffers are little-endian, and are copied as they are");

// The records of the buffers. docs/formats.md describes them.
struct PackedVertex {
  Vec3 position;
  Vec2 uv;
  std::array<std::int16_t, 3> normal;
  std::uint16_t shard;
  std::array<std::uint8_t, 4> color;
};
struct PackedSection {
  std::uint32_t index_count;
  std::uint32_t material;
  std::uint32_t inner;
};
struct PackedShard {
  Vec3 center;
  float volume;
  std::uint16_t hull_points;
  std::uint16_t fixed;
};
static_assert(sizeof(PackedVertex) == 32 && sizeof(PackedSection) == 12 && sizeof(PackedShard) == 20);
inline constexpr float packed_normal_unit = 32767;

struct BakedSettings {
  float aspect = 1;
  float size = 1;
  double clip_duration = 0;
  vec3 track_position{0};
  vec3 track_rotation{0};
  vec3 track_scale{1};
  Bytes vertices, indices, sections, shards, hulls, tracks;
  static Table table();
};

struct PatternSettings {
  float aspect = 1;
  Bytes corners, pieces;
  static Table table();
};

/// Unpacks and checks a "baked" node. Returns what is wrong with it, or nothing.
std::string unpack(const Node& baked, const Node& actor, ActorAssets& assets);

} // namespace kakera
