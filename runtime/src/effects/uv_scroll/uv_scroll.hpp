#pragma once

#include "playback/effect.hpp"

namespace kakera {

struct UvScrollSettings {
  vec2 velocity{0.25F, 0};
  Wrap wrap = Wrap::Repeat;
  double duration = 4;
  bool forever = true;

  static constexpr auto declare() {
    using Settings = UvScrollSettings;
    return std::array{
        KAKERA_FIELD(velocity, "Velocity", "Pictures a second that the UVs move, to the right and down.")
            .in(Unit::PerSecond)
            .within(-1000, 1000)
            .under("Scroll")
            .keyable_rate(),
        KAKERA_FIELD(wrap, "Wrap", "What shows beyond the picture's edge.").of("repeat|mirror|clamp"),
        KAKERA_FIELD(duration, "Duration", "How long it scrolls.").seconds(10),
        KAKERA_FIELD(forever, "Forever", "Keep scrolling after that."),
    };
  }
};

class UvScroll : public EffectWith<UvScrollSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"uv_scroll", "UV scroll", "Slides the picture across a sheet or a model."}, "model|sheet|screen", Step::Look};

  using EffectWith::EffectWith;

  double length() const override { return settings_.duration; }
  bool endless() const override { return settings_.forever; }
  double steps_per_copy() const override { return 4; }
  void look(Copy& copy) const override;
};

} // namespace kakera
