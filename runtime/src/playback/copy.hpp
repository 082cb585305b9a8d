#pragma once

#include "foundation/quantization.hpp"

#include <kakera/frame.hpp>

namespace kakera {

/// One copy of an actor on its way through the pipeline.
struct Copy {
  std::uint32_t index = 0;
  double exact_time = 0; ///< The time on the actor's clock, after stagger and looping.
  double time = 0;       ///< The same in whole frames, where the actor is quantized.
  double shape_time = 0; ///< The same, but it stops at the break.
  bool broken = false;
  bool in_shards = false; ///< It is whole, but its breaker draws it, as its shards standing in place.

  bool placed = true; ///< It is false when the game has not given a point or an anchor that it needs.
  bool shown = true;
  Transform pose;
  vec3 shaken_by{0}; ///< This much of its position comes from shakes.
  std::optional<Flattening> flattening;
  vec3 heading{0}; ///< When not zero, the way that it should point.
  Layer layer = Layer::World;
  float overlay_scale = 1;

  Color tint;
  Color glow{0, 0, 0, 1};
  vec2 uv_offset{0};
  std::optional<Wrap> wrap;

  bool visible() const { return placed && shown && tint.a > 0 && is_place(pose.position) && is_place(pose.scale); }
};

} // namespace kakera
