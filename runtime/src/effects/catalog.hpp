#pragma once

#include "effects/bulge/bulge.hpp"
#include "effects/camera_shake/camera_shake.hpp"
#include "effects/event/event.hpp"
#include "effects/explode/explode.hpp"
#include "effects/explode/sprite_shatter.hpp"
#include "effects/fade/fade.hpp"
#include "effects/flight/flight.hpp"
#include "effects/hit_stop/hit_stop.hpp"
#include "effects/quantize/quantize.hpp"
#include "effects/shake/shake.hpp"
#include "effects/shatter/shatter.hpp"
#include "effects/sound/sound.hpp"
#include "effects/spin/spin.hpp"
#include "effects/uv_scroll/uv_scroll.hpp"

namespace kakera {

/// Calls `visit` with a null pointer to each class of effect, in the order of the editor's menus. This is the one
/// list of effects.
template <class Visit>
void for_each_effect_class(const Visit& visit) {
  const std::tuple<Shatter*, Explode*, SpriteShatter*, Flight*, Spin*, Quantize*, UvScroll*, Bulge*, Fade*, Shake*,
                   Punch*, CameraShake*, HitStop*, Sound*, EventMarker*>
      classes;
  std::apply([&](auto... each) { (visit(each), ...); }, classes);
}

} // namespace kakera
