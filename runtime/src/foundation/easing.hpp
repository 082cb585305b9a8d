#pragma once

namespace kakera {

/// After Linear, each family comes as in, out, and in and out.
inline constexpr const char* easing_names =
    "linear|ease_in_quad|ease_out_quad|ease_in_out_quad|ease_in_cubic|ease_out_cubic|ease_in_out_cubic|"
    "ease_in_sine|ease_out_sine|ease_in_out_sine|ease_in_expo|ease_out_expo|ease_in_out_expo|"
    "ease_in_back|ease_out_back|ease_in_out_back|ease_in_elastic|ease_out_elastic|ease_in_out_elastic|"
    "ease_in_bounce|ease_out_bounce|ease_in_out_bounce|custom";

/// Indices into easing_names. Only those that code refers to are spelt out. Only a key can have Hold, which
/// keeps its value until the next.
enum class Easing { Linear = 0, InQuad = 1, OutCubic = 5, InOutSine = 9, Custom = 22, Hold = 23 };

inline constexpr const char* hold_name = "hold";

/// Exactly 0 at 0 and 1 at 1. Custom is taken as linear.
float ease(Easing easing, float t);

} // namespace kakera
