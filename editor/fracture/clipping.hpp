#pragma once

#include "fracture/cells.hpp"

#include <map>
#include <unordered_map>

namespace kakera::fracture {

/// Two cells, the lower first.
using Wall = std::pair<std::uint32_t, std::uint32_t>;

/// The line where three cells meet, in any order.
inline std::uint64_t line_key(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const auto [low, high] = std::minmax({a, b, c});
  return low << 42U | (a + b + c - low - high) << 21U | high;
}

/// Where a solid's surface meets the cells' walls.
struct Outlines {
  struct Crossing {
    std::uint32_t point;
    dvec3 normal; ///< Of the surface, in the cells' space.
  };

  /// With the solid to their left, seen from the higher cell.
  std::map<Wall, std::vector<Edge>> edges;
  std::unordered_map<std::uint64_t, std::vector<Crossing>> crossings; ///< By line_key.
};

/// All that the cutting makes. Its lists begin with the body's own points and the mesh's own vertices.
struct Cuttings {
  std::vector<dvec3> points; ///< In the cells' space.
  std::vector<vec3> inward;  ///< For a point of a shell, the way to its wall's inner side.
  std::vector<Vertex> looks;
};

/// The faces of one part, by the cell that they lie in.
using Pieces = std::map<std::uint32_t, std::vector<Face>>;

/// Cuts a part's surface along the cells' walls. Each new point is made once, so both sides share it exactly.
/// `homes` is the cell of each of the body's points.
Pieces clip_surface(const Body& body, const Part& part, const Cells& cells, std::span<const std::uint32_t> homes,
                    Cuttings& cuttings, Outlines& outlines, const Task& task);

/// Closes a solid's pieces with the parts of the walls that lie inside it. False if it was found to cross itself.
bool add_caps(const Cells& cells, Outlines& outlines, Cuttings& cuttings, Pieces& pieces, const Task& task,
              int threads);

} // namespace kakera::fracture
