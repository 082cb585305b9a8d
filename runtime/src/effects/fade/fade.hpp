#pragma once

#include "playback/effect.hpp"

namespace kakera {

struct FadeSettings {
  double duration = 0.5;
  Gradient color{{{0, {}}, {1, rgba(0xFFFFFF00)}}};
  Curve size;

  static constexpr auto declare() {
    using Settings = FadeSettings;
    return std::array{
        KAKERA_FIELD(duration, "Duration", "Its first and last values hold before and after.").seconds(3).under("Fade"),
        KAKERA_FIELD(color, "Colour", "Multiplies its colour and opacity."),
        KAKERA_FIELD(size, "Size", "Multiplies its scale, until it breaks.").within(0, 100).usually(0, 2),
    };
  }
};

class Fade : public EffectWith<FadeSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"fade", "Fade", "Changes colour, opacity and size over time."}, "model|sprite|sheet|screen|debris", Step::Look};

  using EffectWith::EffectWith;

  double length() const override { return settings_.duration; }
  double steps_per_copy() const override { return 6; }
  void move(Copy& copy, const TickInputs& inputs) const override;
  void look(Copy& copy) const override;

private:
  float progress_of(const Copy& copy) const;
};

} // namespace kakera
