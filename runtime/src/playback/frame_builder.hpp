#pragma once

#include "foundation/shared_mesh.hpp"
#include "playback/frame_layout.hpp"
#include "playback/tick_inputs.hpp"

namespace kakera {

inline constexpr std::array all_layers{Layer::World, Layer::UnderHud, Layer::OverHud};
/// The pose of a piece that is not drawn.
inline constexpr Affine collapsed{{{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}};

/// One part's stretch of each of a frame's arrays.
struct DrawBuffers {
  std::span<Affine> poses;
  std::span<Color> tints;
  std::span<Affine> solid_poses;
  std::span<Vertex> vertices;
  std::span<IndexRange> ranges;
  std::span<float> scalars;
  std::span<Copy> copies;
  std::span<ShardPose> shard_poses;
};

/// A frame's arrays, which all parts divide among them.
struct FrameArrays {
  explicit FrameArrays(const BufferSizes& sizes = {})
      : poses(sizes.pieces), tints(sizes.pieces), solid_poses(sizes.solid_pieces), vertices(sizes.vertices),
        ranges(sizes.ranges), scalars(sizes.scalars), copies(sizes.copies), shard_poses(sizes.shard_poses) {}

  std::vector<Affine> poses;
  std::vector<Color> tints;
  std::vector<Affine> solid_poses;
  std::vector<Vertex> vertices;
  std::vector<IndexRange> ranges;
  std::vector<float> scalars;
  std::vector<Copy> copies;
  std::vector<ShardPose> shard_poses;
};

/// A frame while it is drawn. Its lists have room for all that the instance can draw.
struct FrameBuilder {
  View view;
  Lens lens;
  const TickInputs* inputs = nullptr;
  std::uint32_t actor = 0; ///< The index of the actor being drawn.
  FrameArrays arrays;
  std::vector<DrawBuffers> buffers; ///< BuildContext::reserve gives each part its index.
  std::vector<Copy> copies;         ///< These are of the actor being drawn.
  std::vector<Copy> preceding;      ///< Its first copies, as the effect being drawn finds them.
  std::vector<Draw> draws;
  std::vector<Hysteresis> held_steps; ///< They are all that a frame keeps from the last one.

  void allocate(const FrameLayout& layout);

  Draw& add(Layer layer, const Material& material);
  /// Adds a draw of the whole mesh. Unless it is opaque, it writes no depth.
  Draw& add(Layer layer, const Material& material, const SharedMesh& mesh);

  /// Gives `world`, flattened as the copy is, and taken to the copy's layer.
  mat4x3 drawn_matrix(const Copy& copy, const mat4x3& world) const;
  /// Gives a pose that faces the camera, at a position in the world.
  mat4x3 billboard(vec3 position, float size, float roll = 0) const;
};

/// The matrix to light a copy by.
inline mat4x3 solid_matrix(const Copy& copy, const mat4x3& world) {
  return copy.flattening ? compose(copy.flattening->solid, world) : world;
}

} // namespace kakera
