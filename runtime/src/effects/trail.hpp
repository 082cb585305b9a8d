#pragma once

#include "effects/effect.hpp"

namespace kakera {

/// Ribbons that face the camera, soft at their sides.
class Trails {
public:
  using Path = std::array<vec3, 14>; ///< In the world, from head to tail.

  Trails(std::uint32_t copies, const Gradient& color, Mixing mixing, Workshop& workshop);

  /// `trace(copy, path)` fills in the path, and returns the width in metres or 0.
  template <class Trace>
  void draw(Canvas& canvas, Layer layer, std::span<const Copy> copies, const Trace& trace) const {
    std::uint32_t count = 0;
    for (const Copy& copy : copies.first(most_)) {
      Path path;
      if (const float width = copy.visible() ? trace(copy, path) : 0; width > 0) {
        lay(canvas, layer, count++, path, width, copy.tint.a);
      }
    }
    finish(canvas, layer, count);
  }

private:
  void lay(Canvas& canvas, Layer layer, std::uint32_t ribbon, const Path& path, float width, float opacity) const;
  void finish(Canvas& canvas, Layer layer, std::uint32_t count) const;

  std::uint32_t most_;
  Mixing mixing_;
  std::array<Color, Path().size()> colors_;
  SharedMesh ribbons_;
  std::size_t slate_;
};

} // namespace kakera
