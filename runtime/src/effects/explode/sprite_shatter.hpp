#pragma once

#include "effects/explode/explode.hpp"

namespace kakera {

/// These are the parameters of an explosion that a flat picture has a use for.
struct SpriteShatterSettings : ExplodeSettings {
  SpriteShatterSettings()
      : ExplodeSettings{.impact = vec3(0.5F),
                        .strength = 1.8F,
                        .direction = {0, 1, 0},
                        .spin = {60, 420},
                        .duration = 2,
                        .look = ShardLook::Opaque,
                        .ending = Ending::Shrink,
                        .chips = 0,
                        .flash = 0} {}

  static constexpr auto declare() {
    return selected(ExplodeSettings::declare(), "impact", "strength", "falloff", "direction", "spread", "spin",
                    "spread_time", "inherit", "duration", "gravity", "bounce", "friction", "time_curve", "ending",
                    "fade_time", "chips", "chip_size", "chip_color", "flash", "flash_color");
  }
};

/// An explosion of a sprite's pixels. The pieces stay in the plane that it faced when it broke.
class SpriteShatter : public Explode {
public:
  using Settings = SpriteShatterSettings;
  static constexpr EffectDeclaration kind{
      {"sprite_shatter", "Sprite shatter", "Breaks a sprite along its own outline, into pieces that stay flat."},
      "sprite",
      Step::Break,
      "landed"};

  SpriteShatter(const Node& node, Actor& owner, BuildContext& context)
      : Explode(node, owner, context, SpriteShatterSettings()) {}
};

} // namespace kakera
