#include "document/anchors.hpp"

#include "document/edits.hpp"

namespace kakera::document {

vec2 corner_pixel(Corner corner, const AnchorScreen& screen) {
  return AnchorSettings{corner, vec2(0)}.pixel(screen.viewport, screen.safe_area, 1);
}

void attach_anchor(Scene& scene, const Address& address, Corner corner, const AnchorScreen& screen) {
  const Node& node = *find(scene, address);
  const float scale = settings_of<RootSettings>(scene).hud_scale(screen.viewport);
  const vec2 shift =
      glm::round((corner_pixel(get(node, &AnchorSettings::corner), screen) - corner_pixel(corner, screen)) / scale);
  Keys keys = get(node, &AnchorStandIn::offset_keys);
  for (Key& key : keys) {
    key.value += vec3(shift, 0);
  }
  set_value(scene, address, &AnchorSettings::offset, get(node, &AnchorSettings::offset) + shift);
  set_value(scene, address, &AnchorStandIn::offset_keys, keys);
  set_value(scene, address, &AnchorSettings::corner, corner);
}

Corner corner_at(vec2 pixel, vec2 viewport) {
  const glm::ivec2 third = glm::clamp(glm::floor(3.0F * pixel / viewport), 0.0F, 2.0F);
  return static_cast<Corner>(3 * third.y + third.x);
}

} // namespace kakera::document
