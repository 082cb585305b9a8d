#pragma once

#include "motion/shard_pose.hpp"
#include "playback/copy.hpp"

#include <kakera/shards.hpp>

#include <map>

namespace kakera {

/// The most that one part of an actor needs of a frame.
struct BufferSizes {
  std::size_t draws = 1;
  std::size_t pieces = 0; ///< Each piece has a pose and a tint.
  std::size_t solid_pieces = 0;
  std::size_t vertices = 0;
  std::size_t ranges = 0;
  std::size_t scalars = 0;
  std::size_t copies = 0;
  std::size_t shard_poses = 0;

  BufferSizes& operator+=(const BufferSizes& more) {
    draws += more.draws;
    pieces += more.pieces;
    solid_pieces += more.solid_pieces;
    vertices += more.vertices;
    ranges += more.ranges;
    scalars += more.scalars;
    copies += more.copies;
    shard_poses += more.shard_poses;
    return *this;
  }

  /// A draw is held twice: as it was added, and in the order of the layers.
  std::size_t bytes() const {
    return 2 * draws * sizeof(Draw) + pieces * (sizeof(Affine) + sizeof(Color)) + solid_pieces * sizeof(Affine) +
           vertices * sizeof(Vertex) + ranges * sizeof(IndexRange) + scalars * sizeof(float) + copies * sizeof(Copy) +
           shard_poses * sizeof(ShardPose);
  }
};

/// A mesh that an instance may draw. It stays where it is for as long as the instance lives.
struct UsedMesh {
  const Mesh* mesh = nullptr;
  std::uint64_t id = 0;
  std::span<const Aabb> piece_bounds;
  const Shards* shards = nullptr; ///< When the mesh is of shards, this holds it.
  bool shared = false;            ///< The preset owns it, so every instance draws the same one.
};

/// All that an instance's parts need of a frame, and all that they may draw into it.
struct FrameLayout {
  std::vector<BufferSizes> parts;
  BufferSizes total{.draws = 0};
  std::size_t held_steps = 0; ///< How many copies keep a quantized step from frame to frame.
  std::map<const Mesh*, UsedMesh> meshes;
};

} // namespace kakera
