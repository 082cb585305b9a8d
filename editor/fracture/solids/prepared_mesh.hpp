#pragma once

#include "authoring/math.hpp"
#include "fracture/fracture.hpp"
#include "fracture/solids/topology.hpp"

namespace kakera::fracture {

using glm::dvec3;

struct Face {
  Triangle points;
  /// These index the vertices that hold its normals, UVs and colours, or are `none` if it has no such vertices.
  Triangle vertices{none, none, none};
  std::uint32_t material = cut_material;
  bool inner = false;
  std::uint32_t source = none; ///< During a rough cut, this is the face that it is a subdivision of.

  void flip() {
    std::swap(points[1], points[2]);
    std::swap(vertices[1], vertices[2]);
  }
};

std::vector<std::uint32_t> corners_of(std::span<const Face> faces);

/// A part is a connected set of faces, together with those of any cavities inside it.
struct Part {
  std::vector<std::uint32_t> faces;
  double area = 0;
  double volume = 0;
  dvec3 low{INFINITY}, high{-INFINITY};
  bool closed = true;
  bool solid = false; ///< It is cut through, and not given a wall.
};

/// A closed surface with next to no volume for its area is a sheet with two sides.
inline bool has_volume(double signed_volume, double area) {
  return std::abs(signed_volume) > 1e-7 * std::pow(area, 1.5);
}

/// These count the faults that were found in the mesh and repaired.
struct Repairs {
  std::size_t degenerate = 0;
  std::size_t duplicates = 0;
  std::size_t flipped = 0;
  std::size_t holes = 0;
  std::size_t filled = 0;
  std::size_t hollows = 0;
};

/// This mesh is welded, free of degenerate and duplicate triangles, wound consistently and sorted into parts.
struct PreparedMesh {
  PreparedMesh() = default;
  /// Leaves out the parts that stay unbroken.
  PreparedMesh(const Mesh& mesh, const Settings& settings);

  void find_twins();
  /// Returns a mesh of one part, without twins. It sets `old_points` to the number that each of its points has here.
  PreparedMesh only(const Part& part, std::vector<std::uint32_t>& old_points) const;

  dvec3 corner(const Face& face, std::size_t i) const { return points[face.points[i]]; }
  /// Returns the face's normal times twice its area.
  dvec3 cross(const Face& face) const {
    return glm::cross(corner(face, 1) - corner(face, 0), corner(face, 2) - corner(face, 0));
  }
  double size() const { return glm::max(high.x - low.x, glm::max(high.y - low.y, high.z - low.z)); }

  std::vector<dvec3> points;
  std::vector<Face> faces;
  std::vector<std::uint32_t> twins;
  std::vector<Part> parts;
  dvec3 low{INFINITY}, high{-INFINITY};
  Repairs repairs;
};

/// Explains the mesh to the designer. `self_intersecting` counts the parts that cross themselves at a cut.
std::vector<std::string> describe(const PreparedMesh& prepared, CutMode asked, std::size_t self_intersecting,
                                  double thickness);

} // namespace kakera::fracture
