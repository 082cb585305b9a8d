#pragma once

#include "fracture/rough/warp.hpp"
#include "fracture/solids/clipping.hpp"

namespace kakera::fracture {

/// This is one part, on its way through a rough cut. Its points are numbered by themselves.
struct RoughPart {
  const Cells& cells;
  const Warp& warp;
  double spacing; ///< Points on a rough face lie about this far apart, in cell space.
  bool solid;

  CutGeometry geometry;         ///< Its points are warped.
  std::vector<dvec3> positions; ///< These are the same points in the model's space.
  std::vector<Face> sources;    ///< These are the part's own faces.
  PreparedMesh fine;            ///< It has their subdivision, in its one part.
  double thickness = 0;         ///< This is a solid's mean thickness, in cell space.
  Outlines outlines;
  CutSurface surface; ///< Its polygons take their materials from the subdivision.
  std::vector<Cap> caps;
  /// A point on a crack has the subdivided sources that it lies on, of which there are at most two.
  std::vector<Edge> point_sources;
  std::size_t crack_points = 0;
  std::size_t wall_triangles = 0; ///< Only those that come of points inside the solid are counted.

  /// The position in cell space, without the warp.
  dvec3 unwarped(std::uint32_t point) const { return cells.to_cell_space(positions[point]); }
};

// These are the steps, in order.

/// Halves the sources' edges until they are short enough to follow the warp, and warps their points.
void subdivide(RoughPart& part, const Task& task);

/// Cuts the subdivided surface. Each piece of a source is then triangulated afresh, with only the points that its
/// cracks need. All of them lie on the source, so the surface is exactly the model's.
void cut_surface(RoughPart& part, const Task& task, int threads);

/// Closes a solid's pieces with rough walls. Returns false if the warped solid crosses itself.
bool add_rough_walls(RoughPart& part, const Task& task, int threads);

} // namespace kakera::fracture
