#pragma once

#include "fracture/solids/cells.hpp"
#include "fracture/solids/pieces.hpp"

#include <map>
#include <unordered_map>

namespace kakera::fracture {

/// Identifies the line where three cells meet, which may be given in any order.
inline std::uint64_t line_key(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const auto [low, high] = std::minmax({a, b, c});
  return low << 42U | (a + b + c - low - high) << 21U | high;
}

/// Identifies the edge between two points, which may be given in either order.
inline std::uint64_t edge_key(std::uint64_t a, std::uint64_t b) { return std::min(a, b) << 32U | std::max(a, b); }

/// These are the curves along which a solid's surface meets the cells' walls.
struct Outlines {
  struct Crossing {
    std::uint32_t point;
    dvec3 normal; ///< This is the surface's normal, in cell space.
  };

  struct Origin {
    std::uint32_t face;
    std::uint32_t edge; ///< It is `none` for a point within the face.
    dvec3 barycentric;
  };

  std::vector<Origin> origins; ///< Each point that clipping made has one, in order.
  /// The solid lies to the left of each edge, as seen from the higher cell.
  std::map<Wall, std::vector<Edge>> edges;
  std::unordered_map<std::uint64_t, std::vector<Crossing>> crossings; ///< The keys come from line_key.
};

/// This holds all that the cutting makes. Its lists begin with the uncut mesh's points and vertices.
struct CutGeometry {
  std::vector<dvec3> points; ///< They are in cell space.
  std::vector<vec3> inward;  ///< A shell's point has the offset to the inner side of its wall.
  std::vector<Vertex> vertices;
};

/// Adds a mix of three vertices, and returns its number.
std::uint32_t add_blended_vertex(CutGeometry& geometry, const Triangle& vertices, dvec3 weights);

/// Cuts a part's surface along the cells' walls. Each new point is made once, so both sides share it exactly.
/// `point_cells` holds the cell of each uncut point.
CutSurface clip_surface(const PreparedMesh& prepared, const Part& part, const Cells& cells,
                        std::span<const std::uint32_t> point_cells, CutGeometry& geometry, Outlines& outlines,
                        const Task& task, int threads);

/// Returns how many points clip_surface would add.
std::size_t count_crack_points(const PreparedMesh& prepared, const Part& part, const Cells& cells,
                               std::span<const dvec3> points, std::span<const std::uint32_t> point_cells,
                               const Task& task, int threads);

/// Finds the parts of the walls that lie inside a solid. Returns false if the solid crosses itself.
bool make_caps(const Cells& cells, Outlines& outlines, CutGeometry& geometry, std::vector<Cap>& caps, const Task& task,
               int threads);

// A rough cut shares the steps of make_caps.

/// Adds the stretches of the cells' edges that lie inside the solid to its outlines, which then form loops.
void close_outlines(const Cells& cells, Outlines& outlines, CutGeometry& geometry);

/// This is an outline as seen along its plane's normal, with its points numbered afresh.
struct FlatOutline {
  dvec3 across, up;
  std::vector<glm::dvec2> points;
  std::vector<std::uint32_t> ids; ///< Each point has its old number.
  std::vector<Edge> edges;
};
FlatOutline flatten(std::span<const Edge> outline, dvec3 normal, std::span<const dvec3> points);

/// Both return triangles of the old numbers, or nothing if the outline crosses itself.
std::optional<std::vector<Triangle>> fill(const FlatOutline& outline);
inline auto fill_wall(std::span<const Edge> outline, dvec3 normal, std::span<const dvec3> points) {
  return fill(flatten(outline, normal, points));
}

/// Caps loops that cross. Each is triangulated alone if it can be, or else as a fan about a new point.
std::vector<Triangle> fill_crossing_loops(std::span<const Edge> outline, dvec3 normal, CutGeometry& geometry);

} // namespace kakera::fracture
