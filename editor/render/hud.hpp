#pragma once

#include "render/device.hpp"
#include "stage/frame_packet.hpp"

namespace kakera::render {

/// `viewport` is the size in pixels of what it is drawn into.
Picture picture_of(const std::shared_ptr<const importer::Image>& image, Vec2 viewport);

/// A picture, and the pixels that it covers.
struct HudPatch {
  Picture picture;
  QRectF area;
};

/// The stand-in HUD, in the order to draw it. Patches are painted only when they first show.
std::vector<HudPatch> hud_patches(const stage::Hud& hud, QSize viewport);

} // namespace kakera::render
