#pragma once

#include "fracture/rough/rough_cut.hpp"

namespace kakera::fracture {

/// Takes points from within the warped solid back into the model. Only the corners of the solid's faces were warped,
/// so undoing the warp alone could leave a point that is near the surface outside it.
class Unwarper {
public:
  /// It keeps the reference.
  explicit Unwarper(const RoughPart& part);

  struct Placed {
    dvec3 position; ///< This is in the model's space.
    bool shallow;   ///< An edge between two shallow points may leave the solid.
  };
  Placed place(dvec3 warped) const;

  struct OnSurface {
    dvec3 point;
    dvec3 normal; ///< It is of any length.
  };
  /// Returns the nearest place on the surface, if the point lies just outside. All are in cell space, and not warped.
  std::optional<OnSurface> surface_under(dvec3 point) const;

private:
  struct Nearest {
    const Face* face;
    dvec3 weights;
    double distance;
  };

  /// Searches the faces around `warped` for the one nearest to `point`, where `corners` holds their corners.
  std::optional<Nearest> nearest(dvec3 warped, dvec3 point, std::span<const dvec3> corners) const;
  glm::ivec3 box_of(dvec3 point) const { return glm::ivec3(glm::floor(point / reach_ / 2.0)); }
  std::uint32_t slot_of(glm::ivec3 box) const;
  /// Fills `listed_faces_`, and returns the slot of each entry.
  std::vector<std::uint32_t> list_faces();

  const RoughPart& part_;
  std::vector<dvec3> unwarped_; ///< These are the subdivided surface's points.
  double reach_;                ///< Points that are deeper than this need no care.
  std::uint32_t slot_mask_;
  std::vector<std::uint32_t>
      listed_faces_; ///< A face is here once for each box of a grid that it comes within reach of.
  Buckets slots_;    ///< It sorts that list by box. Boxes that are far apart may share a slot.
};

} // namespace kakera::fracture
