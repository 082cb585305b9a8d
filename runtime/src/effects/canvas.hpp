#pragma once

#include "core/shared_mesh.hpp"
#include "effects/copy.hpp"
#include "effects/situation.hpp"
#include "shards/tracks.hpp"

namespace kakera {

inline constexpr std::array all_layers{Layer::World, Layer::UnderHud, Layer::OverHud};
/// The pose of a piece that is not drawn.
inline constexpr Affine collapsed{{{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}};

/// The most that one part of an actor needs of a frame.
struct SlateSize {
  std::size_t draws = 1;
  std::size_t pieces = 0;
  std::size_t solid_pieces = 0;
  std::size_t vertices = 0;
  std::size_t ranges = 0;
  std::size_t numbers = 0;
  std::size_t copies = 0;
  std::size_t placings = 0;
};

struct Slate {
  explicit Slate(const SlateSize& size)
      : poses(size.pieces), tints(size.pieces), solid_poses(size.solid_pieces), vertices(size.vertices),
        ranges(size.ranges), numbers(size.numbers), copies(size.copies), placings(size.placings) {}

  std::vector<Affine> poses;
  std::vector<Color> tints;
  std::vector<Affine> solid_poses;
  std::vector<Vertex> vertices;
  std::vector<IndexRange> ranges;
  std::vector<float> numbers;
  std::vector<Copy> copies;
  std::vector<Placing> placings;
};

/// A frame while it is drawn. Its lists have room for all that the instance can draw.
struct Canvas {
  View view;
  Lens lens;
  const Situation* situation = nullptr;
  std::uint32_t actor = 0; ///< The one being drawn.
  std::vector<Slate> slates;
  std::vector<Copy> copies;
  std::vector<Draw> draws;

  Draw& add(Layer layer, const Material& material);
  /// A draw of the whole mesh. Unless it is opaque, it writes no depth.
  Draw& add(Layer layer, const Material& material, const SharedMesh& mesh);

  /// `world`, flattened as the copy is, and taken to the copy's layer.
  mat4x3 drawn_matrix(const Copy& copy, const mat4x3& world) const;
  /// Faces the camera, at a place in the world.
  mat4x3 billboard(vec3 position, float size, float roll = 0) const;
};

/// The matrix to light a copy by.
inline mat4x3 solid_matrix(const Copy& copy, const mat4x3& world) {
  return copy.flattening ? compose(copy.flattening->solid, world) : world;
}

} // namespace kakera
