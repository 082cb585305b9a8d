#pragma once

#include "fracture/delaunay.hpp"

namespace kakera::fracture {

/// Corner 3f + i is corner i of face f, and edge 3f + i runs from it to the next.
inline std::uint32_t next_of(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

/// For each edge, the only other one between the same two points, or none. With `either_way` false, it must run back.
std::vector<std::uint32_t> pair_edges(std::span<const std::uint32_t> corners, std::uint32_t points, bool either_way);

/// How triangles hang together.
struct Topology {
  /// `corners` holds three points for each face, each below `points`.
  Topology(std::span<const std::uint32_t> corners, std::uint32_t points);

  std::vector<std::uint32_t> twins; ///< By edge: the one that runs back along it, or none.
  /// By corner. Faces that meet only at a point get a fan each there, so that fans are the points of a clean surface.
  std::vector<std::uint32_t> fans;
  std::uint32_t fan_count = 0;
  std::vector<std::uint32_t> islands; ///< By face.
  std::uint32_t island_count = 0;
};

} // namespace kakera::fracture
