#include "effects/actor.hpp"

namespace kakera {
namespace {

struct Settings {
  double duration = 0.5;
  Gradient color{{{0, {}}, {1, rgba(0xFFFFFF00)}}};
  Curve size;

  static Table table() {
    static constexpr Parameter parameters[] = {
        KAKERA_FIELD(duration, "Duration", "Its first and last values hold before and after.").seconds(3).under("Fade"),
        KAKERA_FIELD(color, "Colour", "Multiplies its colour and opacity."),
        KAKERA_FIELD(size, "Size", "Multiplies its scale, until it breaks.").within(0, 100).usually(0, 2),
    };
    return table_for<Settings>(parameters);
  }
};

class Fade : public Effect {
public:
  Fade(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<Settings>(node)) {}

  double length() const override { return settings_.duration; }
  void move(Copy& copy, const Situation& /*situation*/) const override {
    copy.pose.scale *= glm::max(settings_.size(share(copy)), 0.0F);
  }
  void look(Copy& copy) const override { copy.tint = copy.tint * settings_.color(share(copy)); }

private:
  float share(const Copy& copy) const { return progress(tidy(copy.exact_time - start), settings_.duration); }

  Settings settings_;
};

} // namespace

EffectKind fade_kind() {
  return effect_kind({"fade", "Fade", "Changes colour, opacity and size over time."}, Settings::table(),
                     "model|sprite|sheet|screen|debris", Step::Look, make_effect<Fade>);
}

} // namespace kakera
