#pragma once

#include "authoring/math.hpp"
#include "stage/player.hpp"

namespace kakera::ui {

/// The actor or the prop that shows at a pixel of the frame packet.
std::optional<document::Address> pick(const bake::PlayableScene& playable, const stage::FramePacket& packet,
                                      vec2 pixel);

struct ShardHit {
  std::uint32_t shard = 0;
  vec3 place{0}; ///< It is in the whole model's own space.
};

/// Where a ray first meets the shards that an actor draws in the world.
std::optional<ShardHit> shard_hit(const stage::FramePacket& packet, std::uint32_t actor, const Ray& ray);

struct Sphere {
  vec3 center{0};
  float radius = 0;
};

/// A sphere around all that an actor draws in the world. With no actor given, it holds them all.
std::optional<Sphere> bounds_of(const stage::FramePacket& packet, std::optional<std::uint32_t> actor);

/// Where a ray first meets a posed mesh.
std::optional<vec3> surface_hit(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                                const mat4x3& pose, const Ray& ray);

} // namespace kakera::ui
