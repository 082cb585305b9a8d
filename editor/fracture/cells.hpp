#pragma once

#include "fracture/body.hpp"

namespace kakera::fracture {

/// The Voronoi cells of some seeds. A cell's corners are the centres of the tetrahedra around its seed.
/// Its places are in its own space, where the body is of size 1 about the origin.
class Cells {
public:
  Cells(const Body& body, std::span<const dvec3> centers, const glm::dmat3& space, std::uint32_t seed);

  dvec3 to_own(dvec3 point) const { return to_own_ * (point - middle_); }
  dvec3 from_own(dvec3 point) const { return from_own_ * point + middle_; }
  /// In the body's space, out of `cell` through its wall with `other`.
  dvec3 wall_normal(std::uint32_t cell, std::uint32_t other) const {
    return glm::normalize((seeds[other] - seeds[cell]) * to_own_);
  }

  /// Positive beyond the cell's wall with `other`. Both cells get the same number, but for its sign.
  double beyond(std::uint32_t cell, std::uint32_t other, dvec3 point) const {
    return glm::dot(point - (seeds[cell] + seeds[other]) / 2.0, seeds[other] - seeds[cell]);
  }
  /// `guess` is where the search starts.
  std::uint32_t cell_at(dvec3 point, std::uint32_t guess) const;

  std::uint32_t count = 0;
  std::vector<dvec3> seeds; ///< After the cells' own come far ones, which make every cell finite.
  std::vector<std::vector<std::uint32_t>> neighbours;
  std::vector<Tetrahedron> tetrahedra;

private:
  dvec3 middle_;
  glm::dmat3 to_own_, from_own_;
};

} // namespace kakera::fracture
