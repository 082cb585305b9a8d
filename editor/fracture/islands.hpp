#pragma once

#include "fracture/clipping.hpp"

namespace kakera::fracture {

/// A closed surface within one cell. A shard is one or more of these.
struct Island {
  struct Side {
    Triangle vertices;
    std::uint32_t material;
    bool inner;
  };

  std::uint32_t cell = 0;
  double volume = 0;
  bool hollow = false; ///< It bounds a void in another island.
  std::vector<vec3> places;
  std::vector<Vertex> vertices; ///< Until shards are assembled, a vertex's piece indexes `places`.
  std::vector<Side> sides;
};

struct Finishing {
  const Cells& cells;
  const Cuttings& cuttings;
  std::span<const dvec3> own_points; ///< The body's, which keep their exact places.
  const Settings& settings;
  double size; ///< Of the body. An inner texture repeats twice across it.
};

/// Splits a piece into islands, giving those of a shell their wall. Empty when a solid's piece is not closed.
std::optional<std::vector<Island>> make_islands(std::span<const Face> faces, bool solid, const Finishing& finishing);

/// Merges or drops the dust, adds the unbroken parts, and lays out one mesh.
Shards assemble(std::vector<Island> islands, const Mesh& mesh, const Settings& settings, std::size_t cells,
                const Task& task, int threads);

} // namespace kakera::fracture
