#pragma once

#include "fracture/delaunay.hpp"

namespace kakera::fracture {

/// Corner 3f + i is corner i of face f, and edge 3f + i runs from it to the next.
inline std::uint32_t next_of(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

/// Returns, for each edge, the only other one between the same two points, or `none`.
/// Unless `any_direction` is set, the two must run in opposite directions.
std::vector<std::uint32_t> pair_edges(std::span<const std::uint32_t> corners, std::uint32_t points, bool any_direction);

/// Numbers the corners' points afresh, in order of first use, and returns their old numbers. The work is in proportion
/// to the corners, and not to the highest number.
std::vector<std::uint32_t> renumber_points(std::span<std::uint32_t> corners);

/// This is the half-edge connectivity of a list of triangles.
struct Topology {
  /// `corners` holds three points for each face, each below `points`.
  Topology(std::span<const std::uint32_t> corners, std::uint32_t points)
      : Topology(pair_edges(corners, points, false)) {}
  /// Takes the edges as pair_edges has paired them, in opposite directions.
  explicit Topology(std::vector<std::uint32_t> paired);

  std::vector<std::uint32_t> twins; ///< Each edge has the one that runs back along it, or `none`.
  /// Each corner has a fan. Faces that meet only at a point are in different fans, so fans are manifold vertices.
  std::vector<std::uint32_t> fans;
  std::uint32_t fan_count = 0;
  std::vector<std::uint32_t> islands; ///< Each face has the number of its connected component.
  std::uint32_t island_count = 0;
};

} // namespace kakera::fracture
