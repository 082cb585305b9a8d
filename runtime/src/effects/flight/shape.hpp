#pragma once

#include "effects/flight/route.hpp"
#include "effects/flight/settings.hpp"

namespace kakera {

/// The inner control points that the designer's settings give a path. `bend` is added to both.
struct PathShape {
  vec3 first, second;
  vec3 bend{0};
};

inline PathShape path_shape(const FlightSettings& settings, vec3 from, vec3 to, const Lens& lens) {
  PathShape shape{glm::mix(from, to, 1.0F / 3), glm::mix(from, to, 2.0F / 3)};
  if (settings.path == FlightPath::Quadratic) {
    shape.bend = y_axis * (settings.arc_height * 2 / 3);
  } else if (settings.path == FlightPath::Cubic) {
    const mat3 frame = chord_frame(from, to, lens);
    shape.first = from + frame * settings.start_handle;
    shape.second = from + frame * settings.end_handle;
  }
  return shape;
}

} // namespace kakera
