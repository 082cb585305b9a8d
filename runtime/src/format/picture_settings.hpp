#pragma once

#include "schema/declaration.hpp"

namespace kakera {

/// What a preset holds of an actor's picture, which the runtime never sees.
struct PictureSettings {
  int pixel_rows = 0;
  bool has_holes = false;

  static constexpr auto declare() {
    using Settings = PictureSettings;
    return std::array{
        KAKERA_FIELD(pixel_rows, "Pixel rows", "Its picture's height.").within(0, 1e6),
        KAKERA_FIELD(has_holes, "Has holes", "Some of a sheet's picture is clear."),
    };
  }
};

} // namespace kakera
