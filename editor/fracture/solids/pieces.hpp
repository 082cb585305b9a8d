#pragma once

#include "authoring/meshes.hpp"
#include "fracture/solids/prepared_mesh.hpp"

namespace kakera::fracture {

/// A wall is named by the two cells that it separates, the lower first.
using Wall = std::pair<std::uint32_t, std::uint32_t>;

/// This is a part's surface as convex polygons, each of which lies in one face and one cell.
struct CutSurface {
  struct Corner {
    std::uint32_t point;
    std::uint32_t vertex;
  };

  struct Polygon {
    std::uint32_t face;
    std::uint32_t cell;
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0; ///< It has none of its own if it is the whole face.
  };

  std::span<const Corner> corners_of(const Polygon& polygon) const {
    return std::span(corners).subspan(polygon.first_corner, polygon.corner_count);
  }

  std::vector<Polygon> polygons;
  std::vector<Corner> corners;
};

/// These triangles close the pieces on both sides of a wall. They face out of the lower cell.
struct Cap {
  Wall wall;
  std::vector<Triangle> triangles;
};

/// Sorts a cut surface and its caps by cell. A piece's faces are listed only when they are needed, since all of them
/// together would be several times the size of the mesh.
class Pieces {
public:
  /// `faces` are those that the polygons lie in. It keeps all the references.
  Pieces(std::span<const Face> faces, const CutSurface& surface, std::span<const Cap> caps, std::uint32_t cell_count);

  /// Returns the cells that hold anything, in order.
  std::span<const std::uint32_t> cells() const { return cells_; }
  std::span<const Cap> caps() const { return caps_; }
  /// A cap's faces have the vertex `first_cap_vertex` plus twice its index in its lower cell, and the next in the
  /// other.
  std::vector<Face> faces_in(std::uint32_t cell, std::uint32_t first_cap_vertex) const;

private:
  std::span<const Face> faces_;
  const CutSurface& surface_;
  std::span<const Cap> caps_;
  Buckets polygons_;
  Buckets cap_sides_;
  std::vector<std::uint32_t> cells_;
};

} // namespace kakera::fracture
