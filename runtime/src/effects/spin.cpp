#include "effects/actor.hpp"

namespace kakera {
namespace {

struct Settings {
  float speed = 120;
  vec3 axis = y_axis;
  double duration = 3;
  bool forever = false;
  float bob = 0;
  float bob_period = 1.5F;
  bool random_start = false;

  static Table table() {
    static constexpr Parameter parameters[] = {
        KAKERA_FIELD(speed, "Speed", "Negative turns the other way.").in("°/s").usually(-720, 720).under("Spin"),
        KAKERA_FIELD(axis, "Axis", "In the world. For a sprite, X is right, Y up and Z toward the viewer."),
        KAKERA_FIELD(duration, "Duration", "How long it turns.").seconds(10),
        KAKERA_FIELD(forever, "Forever", "Keep turning after that."),
        KAKERA_FIELD(bob, "Bob", "How far it floats up and down.").in("m").up_to(0.5F),
        KAKERA_FIELD(bob_period, "Bob takes", "Once up and down.").seconds(4).within(0.01, 3600).when("bob!=0"),
        KAKERA_FIELD(random_start, "Random start", "Each copy starts at an angle of its own.").rare(),
    };
    return table_for<Settings>(parameters);
  }
};

class Spin : public Effect {
public:
  Spin(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<Settings>(node)) {}

  double length() const override { return settings_.duration; }
  bool endless() const override { return settings_.forever; }

  void move(Copy& copy, const Situation& /*situation*/) const override {
    const double elapsed = glm::clamp(copy.time - start, 0.0, settings_.forever ? HUGE_VAL : settings_.duration);
    const double lead = settings_.random_start ? Random(seed, copy.index).unit(0) : 0;
    const auto angle = [lead](double turns) { return 2 * pi * static_cast<float>(glm::fract(turns + lead)); };
    const vec3 axis = direction_or(settings_.axis, y_axis);
    copy.pose.rotation = glm::angleAxis(angle(elapsed * settings_.speed / 360), axis) * copy.pose.rotation;
    copy.pose.position.y += settings_.bob * std::sin(angle(elapsed / settings_.bob_period));
  }

private:
  Settings settings_;
};

} // namespace

EffectKind spin_kind() {
  return effect_kind({"spin", "Spin", "Turns at a steady speed, and can float up and down."}, Settings::table(),
                     "model|sprite|sheet|debris", Step::Spin, make_effect<Spin>);
}

} // namespace kakera
