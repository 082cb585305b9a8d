#pragma once

#include "playback/effect.hpp"

namespace kakera {

struct ShakeSettings {
  vec3 position{0.02F, 0, 0.02F};
  vec3 rotation{0, 0, 3};
  float squash = 0;
  float frequency = 16;
  float irregularity = 1;
  double duration = 0.5;
  Curve envelope{{{0, 1, 0, -1}, {1, 0, -1, 0}}};
  bool forever = false;
  int seed = 0;

  static constexpr auto declare() {
    using Settings = ShakeSettings;
    return std::array{
        KAKERA_FIELD(position, "Position", "How far it moves along each axis. On the HUD, in its own heights.")
            .in(Unit::Metres)
            .keyable()
            .under("Size"),
        KAKERA_FIELD(rotation, "Rotation", "How far it turns about each of its own axes.").in(Unit::Degrees).keyable(),
        KAKERA_FIELD(squash, "Squash", "It gets shorter and wider, and keeps its volume. Below 0 it stretches first.")
            .within(-3, 3)
            .usually(-0.6F, 0.6F)
            .keyable(),
        KAKERA_FIELD(frequency, "Frequency", "How often it goes there and back.")
            .in(Unit::PerSecond)
            .within(0, 1000)
            .usually(0, 40)
            .keyable_rate()
            .under("Rhythm"),
        KAKERA_FIELD(irregularity, "Irregularity", "At 0 it swings like a spring, and at 1 at random.").fraction(),
        KAKERA_FIELD(duration, "Duration", "It is still before and after.").seconds(2),
        KAKERA_FIELD(envelope, "Envelope", "Multiplies its size over the duration.").within(0, 10).usually(0, 1),
        KAKERA_FIELD(forever, "Forever", "It goes on at the envelope's last value."),
        KAKERA_FIELD(seed, "Seed", "Picks another pattern.").within(0, 2e9).usually(0, 20).when("irregularity!=0"),
    };
  }
};

class Shake : public EffectWith<ShakeSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"shake", "Shake", "Shudders in position, rotation and squash."}, "model|sprite|sheet|screen|debris", Step::Look};

  using EffectWith::EffectWith;

  double length() const override { return settings_.duration; }
  bool endless() const override { return settings_.forever; }
  double steps_per_copy() const override { return 20; }
  void shake(Copy& copy) const override;
};

struct PunchSettings : ShakeSettings {
  PunchSettings()
      : ShakeSettings{.position = vec3(0),
                      .rotation = vec3(0),
                      .squash = 0.3F,
                      .frequency = 4,
                      .irregularity = 0,
                      .envelope = {{{0, 1, 0, -2}, {1, 0}}}} {}
};

/// A shake that starts out as one blow and its rebound.
class Punch : public Shake {
public:
  using Settings = PunchSettings;
  static constexpr EffectDeclaration kind{
      {"punch", "Punch", "Is knocked or squashed, and springs back."}, "model|sprite|sheet|screen|debris", Step::Look};

  Punch(const Node& node, Actor& owner, BuildContext& context) : Shake(node, owner, context, PunchSettings()) {}
};

} // namespace kakera
