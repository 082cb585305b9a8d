#include "effects/sheet.hpp"

namespace kakera {
namespace {

enum class Swing { BackAndForth, Curve };

struct Settings {
  vec2 center{0.5F};
  float radius = 0.5F;
  float amplitude = 0.35F;
  Swing swing = Swing::BackAndForth;
  Curve curve{{{0, 0}, {0.3F, 1}, {1, 0}}};
  double duration = 2;
  bool forever = true;

  static Table table() {
    static constexpr Parameter parameters[] = {
        KAKERA_FIELD(center, "Centre", "A share of the picture, from its top left.").within(-10, 10).under("Bulge"),
        KAKERA_FIELD(radius, "Radius", "In sheet heights.").within(0, 100).usually(0, 1),
        KAKERA_FIELD(amplitude, "Amplitude", "How far it swells, in sheet heights.").within(-100, 100).usually(-1, 2),
        KAKERA_FIELD(swing, "Swing", "How the swelling comes and goes.").of("back_and_forth|curve"),
        KAKERA_FIELD(curve, "Curve", "Multiplies the amplitude.").within(-10, 10).usually(0, 1).when("swing=curve"),
        KAKERA_FIELD(duration, "Duration", "Once out and back, or once along the curve.").seconds(5),
        KAKERA_FIELD(forever, "Forever", "Do it again and again."),
    };
    return table_for<Settings>(parameters);
  }
};

class Bulge : public Effect {
public:
  Bulge(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<Settings>(node)) {}

  double length() const override { return settings_.duration; }
  bool endless() const override { return settings_.forever; }

  float swell(vec2 place, float aspect, double time) const override {
    const float distance = glm::distance(place, on_sheet(settings_.center, aspect));
    if (distance >= settings_.radius || time < start) {
      return 0;
    }
    const bool repeats = settings_.forever && settings_.duration > 0;
    const float t = progress(repeats ? std::fmod(time - start, settings_.duration) : time - start, settings_.duration);
    const float swing = settings_.swing == Swing::Curve ? settings_.curve(t) : (1 - std::cos(2 * pi * t)) / 2;
    return settings_.amplitude * swing * std::cos(distance / settings_.radius * pi / 2);
  }

  Guide guide(const Canvas& canvas) const override {
    const Situation& now = *canvas.situation;
    const SheetFrame frame = sheet_of(actor).frame(canvas, actor.evaluate(0, now.time, now, &canvas.lens));
    const Handle center = frame.handle("center");
    const vec3 origin = center.origin + center.axes * vec3(settings_.center, 0);
    return {.handles = {center, {"radius", HandleKind::Radius, center.on_screen, origin, mat3(frame.matrix)}}};
  }

private:
  Settings settings_;
};

} // namespace

EffectKind bulge_kind() {
  return effect_kind({"bulge", "Bulge", "Swells a sheet toward the viewer."}, Settings::table(), "sheet|screen",
                     Step::Deform, make_effect<Bulge>);
}

} // namespace kakera
