#pragma once

#include "core/easing.hpp"
#include "effects/settings.hpp"

namespace kakera {

enum class FlightFrom { Actor, World, Hud };
enum class FlightTo { World, Hud };
enum class FlightPath { Line, Quadratic, Cubic };
enum class FlightLayer { World, Overlay };

struct FlightSettings {
  FlightFrom from = FlightFrom::Actor;
  std::string from_point;
  std::string from_anchor;
  FlightTo to = FlightTo::Hud;
  std::string to_point;
  std::string to_anchor;
  float plane_distance = 4;
  float hud_size = 0;
  int payout = 0;

  double duration = 1;
  Easing easing = Easing::InQuad;
  Curve easing_curve{{{0, 0}, {1, 1}}};
  FlightPath path = FlightPath::Quadratic;
  float arc_height = 1.5F;
  vec3 start_handle{0.1F, 0.45F, 0};
  vec3 end_handle{0.7F, -0.25F, 0};

  float scatter = 0;
  double scatter_time = 0.4;
  double home_stagger = 0;
  float arc_variation = 0;
  float duration_variation = 0;

  FlightLayer layer = FlightLayer::Overlay;
  bool over_hud = true;
  bool show_before = true;
  bool stay = false;
  bool align = false;
  vec3 turns{0};
  Curve size;
  Gradient color;

  float trail = 0;
  float trail_width = 0.5F;
  Gradient trail_color{{{0, rgba(0xFFE9A8CC)}, {1, rgba(0xFF9A3C00)}}};
  Mixing trail_blend = Mixing::Additive;

  static Table table();
};

} // namespace kakera
