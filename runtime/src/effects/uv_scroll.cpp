#include "effects/actor.hpp"

namespace kakera {
namespace {

struct Settings {
  vec2 velocity{0.25F, 0};
  Wrap wrap = Wrap::Repeat;
  double duration = 4;
  bool forever = true;

  static Table table() {
    static constexpr Parameter parameters[] = {
        KAKERA_FIELD(velocity, "Velocity", "Pictures a second that the UVs move, to the right and down.")
            .in("/s")
            .within(-1000, 1000)
            .under("Scroll"),
        KAKERA_FIELD(wrap, "Wrap", "What shows beyond the picture's edge.").of("repeat|mirror|clamp"),
        KAKERA_FIELD(duration, "Duration", "How long it scrolls.").seconds(10),
        KAKERA_FIELD(forever, "Forever", "Keep scrolling after that."),
    };
    return table_for<Settings>(parameters);
  }
};

class UvScroll : public Effect {
public:
  UvScroll(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<Settings>(node)),
        // A float's 0.1 is not quite 0.1, and after hours the difference would show.
        velocity_(glm::round(glm::dvec2(settings_.velocity) * 1e6) / 1e6) {}

  double length() const override { return settings_.duration; }
  bool endless() const override { return settings_.forever; }

  void look(Copy& copy) const override {
    const double elapsed = glm::clamp(copy.shape_time - start, 0.0, settings_.forever ? HUGE_VAL : settings_.duration);
    const glm::dvec2 shift = velocity_ * elapsed;
    const double period = settings_.wrap == Wrap::Mirror ? 2 : 1;
    copy.uv_offset += vec2(settings_.wrap == Wrap::Clamp ? glm::clamp(shift, -1e3, 1e3) : glm::mod(shift, period));
    copy.wrap = settings_.wrap;
  }

private:
  Settings settings_;
  glm::dvec2 velocity_;
};

} // namespace

EffectKind uv_scroll_kind() {
  return effect_kind({"uv_scroll", "UV scroll", "Slides the picture across a sheet or a model."}, Settings::table(),
                     "model|sheet|screen", Step::Look, make_effect<UvScroll>);
}

} // namespace kakera
