#pragma once

#include "fracture/solids/prepared_mesh.hpp"

namespace kakera::fracture {

struct WallPlane {
  dvec3 middle;
  dvec3 normal; ///< It is of any length.

  double height_of(dvec3 point) const { return glm::dot(point - middle, normal); }
};

/// These are the Voronoi cells of some seeds. A cell's corners are the centres of the tetrahedra around its seed.
/// Positions are in cell space, where the model is of size 1 about the origin.
class Cells {
public:
  Cells(const PreparedMesh& prepared, std::span<const dvec3> centers, const glm::dmat3& space, std::uint32_t seed);

  dvec3 to_cell_space(dvec3 point) const { return to_cell_space_ * (point - middle_); }
  dvec3 to_model_space(dvec3 point) const { return to_model_space_ * point + middle_; }
  /// Converts the cross product of two vectors of the model's space.
  dvec3 cross_in_cell_space(dvec3 cross) const { return cross * to_model_space_ * volume_scale_; }
  double area_in_cell_space(const PreparedMesh& prepared, const Part& part) const;
  double volume_in_cell_space(double volume) const { return std::abs(volume) * volume_scale_; }
  /// Returns the normal, in model space, that points out of `cell` through its wall with `other`.
  dvec3 wall_normal(std::uint32_t cell, std::uint32_t other) const {
    return glm::normalize((seeds[other] - seeds[cell]) * to_cell_space_);
  }

  /// Heights are positive beyond the cell's wall with `other`. Both cells get the same number, but for its sign.
  WallPlane wall_plane(std::uint32_t cell, std::uint32_t other) const {
    return {(seeds[cell] + seeds[other]) / 2.0, seeds[other] - seeds[cell]};
  }
  /// `guess` is where the search starts.
  std::uint32_t cell_at(dvec3 point, std::uint32_t guess) const;
  std::vector<std::uint32_t> cells_at(std::span<const dvec3> points, const Task& task, int threads) const;

  std::uint32_t count = 0;
  std::vector<dvec3> seeds; ///< Far seeds follow the cells' own, and make every cell finite.
  std::vector<std::vector<std::uint32_t>> neighbours;
  std::vector<Tetrahedron> tetrahedra;

private:
  dvec3 middle_;
  glm::dmat3 to_cell_space_, to_model_space_;
  double volume_scale_;
};

} // namespace kakera::fracture
