#pragma once

#include "playback/effect.hpp"

namespace kakera {

enum class Swing { BackAndForth, Curve };

struct BulgeSettings {
  vec2 center{0.5F};
  float radius = 0.5F;
  float amplitude = 0.35F;
  Swing swing = Swing::BackAndForth;
  Curve curve{{{0, 0}, {0.3F, 1}, {1, 0}}};
  double duration = 2;
  bool forever = true;

  static constexpr auto declare() {
    using Settings = BulgeSettings;
    return std::array{
        KAKERA_FIELD(center, "Centre", "A fraction of the picture, from its top left.")
            .within(-10, 10)
            .under("Bulge")
            .keyable(),
        KAKERA_FIELD(radius, "Radius", "In sheet heights.").within(0, 100).usually(0, 1).keyable(),
        KAKERA_FIELD(amplitude, "Amplitude", "How far it swells, in sheet heights.")
            .within(-100, 100)
            .usually(-1, 2)
            .keyable(),
        KAKERA_FIELD(swing, "Swing", "How the swelling comes and goes.").of("back_and_forth|curve"),
        KAKERA_FIELD(curve, "Curve", "Multiplies the amplitude.").within(-10, 10).usually(0, 1).when("swing=curve"),
        KAKERA_FIELD(duration, "Duration", "Once out and back, or once along the curve.").seconds(5),
        KAKERA_FIELD(forever, "Forever", "Do it again and again."),
    };
  }
};

class Bulge : public EffectWith<BulgeSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"bulge", "Bulge", "Swells a sheet toward the viewer."}, "sheet|screen", Step::Deform};

  using EffectWith::EffectWith;

  double length() const override { return settings_.duration; }
  bool endless() const override { return settings_.forever; }
  float displacement(vec2 position, float aspect, double time) const override;
};

} // namespace kakera
