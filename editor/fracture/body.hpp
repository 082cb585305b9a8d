#pragma once

#include "core/math.hpp"
#include "fracture/fracture.hpp"
#include "fracture/topology.hpp"

namespace kakera::fracture {

using glm::dvec3;

struct Face {
  Triangle points;
  /// The vertices that give its corners their looks. None for a face that the model did not have.
  Triangle looks{none, none, none};
  std::uint32_t material = cut_material;
  bool inner = false;

  void flip() {
    std::swap(points[1], points[2]);
    std::swap(looks[1], looks[2]);
  }
};

std::vector<std::uint32_t> corners_of(std::span<const Face> faces);

/// Faces that hang together, with those of any hollows inside them.
struct Part {
  std::vector<std::uint32_t> faces;
  double area = 0;
  double volume = 0;
  dvec3 low{INFINITY}, high{-INFINITY};
  bool closed = true;
  bool solid = false; ///< It is cut through, and not given a wall.
};

/// What was found in the mesh, and mended.
struct Findings {
  std::size_t flat = 0;
  std::size_t doubled = 0;
  std::size_t turned = 0;
  std::size_t holes = 0;
  std::size_t filled = 0;
  std::size_t hollows = 0;
};

/// A mesh made ready to cut: welded, without flat or doubled triangles, wound alike, and sorted into parts.
struct Body {
  /// Leaves out the parts that stay unbroken.
  Body(const Mesh& mesh, const Settings& settings);

  dvec3 corner(const Face& face, std::size_t i) const { return points[face.points[i]]; }
  /// The face's normal times twice its area.
  dvec3 cross(const Face& face) const {
    return glm::cross(corner(face, 1) - corner(face, 0), corner(face, 2) - corner(face, 0));
  }
  double size() const { return glm::max(high.x - low.x, glm::max(high.y - low.y, high.z - low.z)); }

  std::vector<dvec3> points;
  std::vector<Face> faces;
  std::vector<std::uint32_t> twins;
  std::vector<Part> parts;
  dvec3 low{INFINITY}, high{-INFINITY};
  Findings findings;
};

/// In the designer's words. `crossed` parts were found to pass through themselves where they were cut.
std::vector<std::string> describe(const Body& body, Mode asked, std::size_t crossed, double thickness);

} // namespace kakera::fracture
