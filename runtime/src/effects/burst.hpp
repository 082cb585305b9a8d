#pragma once

#include "effects/effect.hpp"
#include "effects/explode_settings.hpp"

namespace kakera {

/// The chips, the flash and the dust of a break.
class Burst {
public:
  /// In the world.
  struct Source {
    vec3 impact{0};
    vec3 push{0};
    float size = 1;
    float speed = 0;
    std::span<const Body> bodies;
    std::optional<Plane> floor;
  };

  /// Keeps the reference to `settings`.
  Burst(const ExplodeSettings& settings, std::uint32_t seed, Workshop& workshop);

  /// `seconds` are of motion, and `left` falls from 1 to 0 as the effect ends.
  void draw(Canvas& canvas, const Source& source, float seconds, float left) const;

private:
  void draw_chips(Canvas& canvas, const Source& source, float seconds, float left) const;
  void draw_dust(Canvas& canvas, const Source& source, float seconds, float left) const;

  const ExplodeSettings& settings_;
  std::uint32_t seed_;
  bool flashes_;
  SharedMesh chips_, flash_, dust_;
  std::size_t chip_slate_, flash_slate_, dust_slate_;
};

} // namespace kakera
