#pragma once

#include "playback/effect.hpp"

namespace kakera {

struct CameraShakeSettings {
  float shake = 0.04F;
  float turn = 0.5F;
  float frequency = 18;
  vec3 kick{0};
  float fov = 0;
  double duration = 0.4;
  Curve envelope{{{0, 1, 0, -2}, {1, 0}}};
  int seed = 0;

  static constexpr auto declare() {
    using Settings = CameraShakeSettings;
    return std::array{
        KAKERA_FIELD(shake, "Shake", "How far the camera moves, sideways and up.")
            .in(Unit::Metres)
            .up_to(0.3F)
            .keyable()
            .under("Camera"),
        KAKERA_FIELD(turn, "Turn", "How far it nods and rolls.")
            .in(Unit::Degrees)
            .within(0, 45)
            .usually(0, 3)
            .keyable(),
        KAKERA_FIELD(frequency, "Frequency", "How often it goes there and back.")
            .in(Unit::PerSecond)
            .within(0, 1000)
            .usually(0, 40),
        KAKERA_FIELD(kick, "Kick", "One push, to the camera's right, up and back.").in(Unit::Metres).keyable(),
        KAKERA_FIELD(fov, "Field of view", "It widens by this much. Below 0 it zooms in.")
            .in(Unit::Degrees)
            .within(-60, 60)
            .usually(-10, 10)
            .keyable(),
        KAKERA_FIELD(duration, "Duration", "In unscaled time, so it goes on through a hit-stop.").seconds(2),
        KAKERA_FIELD(envelope, "Envelope", "Multiplies all of it over the duration.").within(0, 10).usually(0, 1),
        KAKERA_FIELD(seed, "Seed", "Picks another pattern.").within(0, 2e9).usually(0, 20),
    };
  }
};

class CameraShake : public EffectWith<CameraShakeSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"camera_shake", "Camera shake", "Asks the game to shake, kick and zoom its camera."},
      "model|sprite|sheet|screen|debris",
      Step::Look};

  CameraShake(const Node& node, Actor& owner, BuildContext& context)
      : EffectWith(node, owner, context), reduced_motion_(context.options.reduced_motion) {}

  double length() const override { return settings_.duration; }
  double real_length() const override { return settings_.duration; }
  void add_feedback(FeedbackSum& sum, Time now) const override;

private:
  bool reduced_motion_;
};

} // namespace kakera
