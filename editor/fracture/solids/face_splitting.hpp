#pragma once

#include "fracture/solids/clipping.hpp"

namespace kakera::fracture {

/// These are some faces, split along the cells' walls. Each face has new points of its own.
struct SplitFaces {
  /// From this number up, a corner's or an edge's point indexes `points`.
  static constexpr std::uint32_t first_new_point = 0x80000000;

  struct Point {
    Outlines::Origin origin;
    dvec3 position;      ///< It is in cell space.
    std::uint64_t cells; ///< This is the line_key of the three cells that meet here, or of two and 0 on an edge.
  };

  CutSurface surface;
  std::vector<Point> points;
  std::vector<std::pair<Wall, Edge>> cracks; ///< Each runs as in Outlines.
};

/// `points` holds the mesh's points in cell space, and `point_cells` the cell of each.
SplitFaces split_faces(const PreparedMesh& prepared, std::span<const std::uint32_t> faces, const Cells& cells,
                       std::span<const dvec3> points, std::span<const std::uint32_t> point_cells, const Task& task);

} // namespace kakera::fracture
