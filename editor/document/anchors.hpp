#pragma once

#include "document/scene.hpp"

namespace kakera::document {

/// The screen on which an anchor is being placed.
struct AnchorScreen {
  vec2 viewport{1920, 1080};
  Insets safe_area;
};

vec2 corner_pixel(Corner corner, const AnchorScreen& screen);

/// Attaches an anchor to another corner, and changes its offset and keys so that it stays where it is on that screen.
void attach_anchor(Scene& scene, const Address& address, Corner corner, const AnchorScreen& screen);

/// The corner or edge whose ninth of the screen holds the pixel.
Corner corner_at(vec2 pixel, vec2 viewport);

} // namespace kakera::document
