#pragma once

#include "playback/effect.hpp"

namespace kakera {

struct SpinSettings {
  float speed = 120;
  vec3 axis = y_axis;
  double duration = 3;
  bool forever = false;
  float bob = 0;
  float bob_period = 1.5F;
  bool random_start = false;

  static constexpr auto declare() {
    using Settings = SpinSettings;
    return std::array{
        KAKERA_FIELD(speed, "Speed", "Negative turns the other way.")
            .in(Unit::DegreesPerSecond)
            .usually(-720, 720)
            .under("Spin")
            .keyable_rate(),
        KAKERA_FIELD(axis, "Axis", "In the world. For a sprite, X is right, Y up and Z toward the viewer.").keyable(),
        KAKERA_FIELD(duration, "Duration", "How long it turns.").seconds(10),
        KAKERA_FIELD(forever, "Forever", "Keep turning after that."),
        KAKERA_FIELD(bob, "Bob", "How far it floats up and down.").in(Unit::Metres).up_to(0.5F).keyable(),
        KAKERA_FIELD(bob_period, "Bob takes", "Once up and down.").seconds(4).within(0.01, 3600).when("bob!=0"),
        KAKERA_FIELD(random_start, "Random start", "Each copy starts at an angle of its own.").rare(),
    };
  }
};

class Spin : public EffectWith<SpinSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"spin", "Spin", "Turns at a steady speed, and can float up and down."}, "model|sprite|sheet|debris", Step::Spin};

  using EffectWith::EffectWith;

  double length() const override { return settings_.duration; }
  bool endless() const override { return settings_.forever; }
  double steps_per_copy() const override { return 6; }
  void move(Copy& copy, const TickInputs& inputs) const override;
};

} // namespace kakera
