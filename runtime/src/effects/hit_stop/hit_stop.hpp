#pragma once

#include "playback/effect.hpp"

namespace kakera {

struct HitStopSettings {
  float time_scale = 0;
  double duration = 0.1;
  double recovery = 0;

  static constexpr auto declare() {
    using Settings = HitStopSettings;
    return std::array{
        KAKERA_FIELD(time_scale, "Time scale", "0 stops the game, and more is slow motion.")
            .fraction()
            .under("Hit-stop"),
        KAKERA_FIELD(duration, "Duration", "How long it holds, in unscaled time.").seconds(1),
        KAKERA_FIELD(recovery, "Recovery", "How long the game then takes to get back to full speed.").seconds(1),
    };
  }
};

class HitStop : public EffectWith<HitStopSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"hit_stop", "Hit-stop", "Asks the game to stop or slow its clock for a moment."},
      "model|sprite|sheet|screen|debris",
      Step::Look};

  using EffectWith::EffectWith;

  /// It is the game time that passes in a game that obeys it.
  double length() const override {
    return settings_.time_scale * settings_.duration + (1 + settings_.time_scale) / 2 * settings_.recovery;
  }
  double real_length() const override { return settings_.duration + settings_.recovery; }
  double overrun() const override { return real_length() - length(); }
  void add_feedback(FeedbackSum& sum, Time now) const override;
};

} // namespace kakera
