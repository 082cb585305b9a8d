#pragma once

#include "schema/declaration.hpp"

#include <kakera/inputs.hpp>

namespace kakera {

struct RootSettings {
  std::string title;
  std::string description;
  std::string main;
  int seed = 1;
  vec2 reference_resolution{1920, 1080};

  static constexpr auto declare() {
    using Settings = RootSettings;
    return std::array{
        KAKERA_FIELD(title, "Title", "The effect's name in the gallery.").under("Scene").fixed(),
        KAKERA_FIELD(description, "Description", "One sentence for the gallery.").fixed(),
        KAKERA_FIELD(seed, "Seed", "Picks all that is random. The same seed always plays the same.").within(0, 2e9),
        KAKERA_FIELD(reference_resolution, "HUD design size", "Sizes and offsets on the HUD are pixels of this size.")
            .in(Unit::Pixels)
            .within(16, 16384),
        KAKERA_FIELD(main, "Main effect", "The effect that the scene is about, as actor.effect.").fixed().rare(),
    };
  }

  /// Viewport pixels to a reference pixel. Short sides are compared, so that turning a phone changes no size.
  float hud_scale(vec2 viewport) const {
    return glm::min(viewport.x, viewport.y) / glm::min(reference_resolution.x, reference_resolution.y);
  }
};

enum class Corner { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

struct AnchorSettings {
  Corner corner = Corner::TopRight;
  vec2 offset{-260, 80};
  bool from_game = false;
  float pulse = 0.28F;
  float pulse_time = 0.3F;

  static constexpr auto declare() {
    using Settings = AnchorSettings;
    return std::array{
        KAKERA_FIELD(corner, "Corner", "The corner or edge of the safe area that it keeps to.")
            .of("top_left|top|top_right|left|center|right|bottom_left|bottom|bottom_right")
            .under("Anchor"),
        KAKERA_FIELD(offset, "Offset", "From that corner, to the right and down.").in(Unit::Pixels),
        KAKERA_FIELD(from_game, "Game must place it", "Report a problem when the game does not say where it is."),
        KAKERA_FIELD(pulse, "Pulse", "How much its widget swells as something arrives.").within(0, 10).usually(0, 1),
        KAKERA_FIELD(pulse_time, "Pulse takes", "Until it is back to its size.").seconds(1).when("pulse!=0"),
    };
  }

  vec2 pixel(vec2 viewport, const Insets& safe_area, float hud_scale) const;
};

inline vec2 AnchorSettings::pixel(vec2 viewport, const Insets& safe_area, float hud_scale) const {
  const int index = static_cast<int>(corner);
  const vec2 fraction = vec2(glm::ivec2(index % 3, index / 3)) / 2.0F;
  return glm::mix(vec2(safe_area.left, safe_area.top), viewport - vec2(safe_area.right, safe_area.bottom), fraction) +
         offset * hud_scale;
}

} // namespace kakera
