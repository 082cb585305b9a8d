#pragma once

#include "core/math.hpp"

#include <vector>

namespace kakera {

enum class HandleKind { Point, Radius };

/// Something that the designer can drag to change one parameter of an effect.
struct Handle {
  std::string parameter;
  HandleKind kind = HandleKind::Point;
  bool on_screen = false; ///< Its places are pixels, with z 0, and not in the world.
  /// The parameter's value v, padded with zeros, is shown at origin + axes * v. A number uses the first axis only,
  /// and a 2D value the first two. A radius is a circle about `origin`, in the plane of the first two axes.
  vec3 origin{0};
  mat3 axes{1};
};

/// What the editor draws over a playing effect, so that it needs no effect maths of its own.
struct Guide {
  std::vector<vec3> path; ///< A flight's first copy in the world, at even steps of time.
  std::vector<Handle> handles;
};

} // namespace kakera
