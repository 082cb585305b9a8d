#pragma once

#include "effects/settings.hpp"

namespace kakera {

enum class Motion { Ballistic, Baked, Host };
enum class ShardLook { Glass, Opaque };
enum class Ending { Fade, Shrink, Stay };

struct ExplodeSettings {
  vec3 impact{0.5F, 0.45F, 0.6F};
  float strength = 2.4F;
  float falloff = 0.4F;
  vec3 direction{0, 0.55F, 0};
  float spread = 0.3F;
  Range spin{120, 620};
  double spread_time = 0.04;
  float inherit = 1;

  Motion motion = Motion::Ballistic;
  double duration = 3;
  float gravity = 9.81F;
  float bounce = 0.3F;
  float friction = 0.6F;
  Curve time_curve;

  ShardLook look = ShardLook::Glass;
  Color color = rgba(0xDDF5FFE6);
  float rim = 0.45F;
  SurfaceLook inner_look = SurfaceLook::Effect;
  Color inner_color = rgba(0xA8DCEC99);
  std::string inner_texture;
  Ending ending = Ending::Fade;
  double fade_time = 0.6;

  int chips = 120;
  float chip_size = 0.016F;
  Color chip_color = rgba(0xE4F8FFFF);
  Mixing chip_blend = Mixing::Additive;
  float flash = 0.6F;
  Color flash_color = rgba(0xFFF6E0FF);
  Mixing flash_blend = Mixing::Additive;
  int dust = 0;
  Color dust_color = rgba(0xC8BEAE66);

  static Table table();
};

} // namespace kakera
