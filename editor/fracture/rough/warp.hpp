#pragma once

#include "fracture/solids/cells.hpp"

namespace kakera::fracture {

/// These lengths are in cell space.
struct ReliefScale {
  double cell = 1;    ///< This is the width of a typical shard, and of the relief's broadest features.
  double spacing = 1; ///< Points on a rough face lie about this far apart.
};

/// Estimates the spacing at which roughness adds `triangles` to the model.
ReliefScale relief_scale(const PreparedMesh& prepared, const Cells& cells, double triangles);

/// This is a smooth, invertible distortion of cell space. A flat cut through the warped model is a rough one through
/// the model itself. It is a chain of shears, each by noise across its own direction, so undoing it is exact.
class Warp {
public:
  /// `grain` is the direction of fibres.
  Warp(const Settings& settings, const ReliefScale& scale, dvec3 grain);

  /// Returns a warp whose finer noise is weak enough that the two sides of a thin solid stay apart, although only
  /// their corners are warped.
  Warp suited_to(const PreparedMesh& prepared, const Part& part, const Cells& cells) const;
  Warp weakened(double factor) const;

  dvec3 apply(dvec3 point) const;
  /// This is several times quicker for each point, since no step waits for the one before it.
  void apply_to_all(std::span<dvec3> points) const;
  dvec3 undo(dvec3 point) const;

private:
  struct Shear {
    dvec3 along, across, up; ///< They are at right angles and of unit length.
    double width;            ///< This is the width of one bump.
    double height;
    glm::dvec2 shift;
  };

  dvec3 offset(const Shear& shear, dvec3 point) const;

  static constexpr int period = 32;
  std::array<std::array<float, period>, period> noise_{};
  std::vector<Shear> shears_;
  double spacing_;
};

} // namespace kakera::fracture
