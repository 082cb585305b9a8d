#pragma once

#include "foundation/math.hpp"

#include <span>

namespace kakera {

/// How a shard rests on a floor: on a face of the convex hull of its vertices. While it tumbles it counts as a disc.
struct RestingFace {
  vec3 down = -y_axis; ///< This is the face's outward normal.
  float height = 0;    ///< The shard's centre lies this far above the face.
  float radius = 0;
  vec3 back{0};          ///< A thin shard may also lie on the face with this normal. It is zero for any other.
  float back_height = 0; ///< Where there is such a face, this is no less than `height`.
};

/// Sets the points down with `down` towards the floor, and lets them tip until they lie on a face. They are relative
/// to their centre of mass.
RestingFace resting_face_of(std::span<const vec3> points, vec3 down, float radius);

} // namespace kakera
