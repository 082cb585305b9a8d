#include "effects/actor.hpp"

namespace kakera {
namespace {

struct Settings {
  std::string event;
  double value = 0;

  static Table table() {
    static constexpr Parameter parameters[] = {
        KAKERA_FIELD(event, "Event", "The name that the game hears. Empty sends this effect's name.").under("Event"),
        KAKERA_FIELD(value, "Value", "A number that goes with it, such as a volume.").within(-1e15, 1e15),
    };
    return table_for<Settings>(parameters);
  }
};

class Marker : public Effect {
public:
  Marker(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<Settings>(node)) {}

  double length() const override { return 0; }
  std::size_t most_events() const override { return actor.copies(); }

  void add_events(EventWindow& window, const Situation& situation) const override {
    for (std::uint32_t copy = 0; copy < actor.copies(); ++copy) {
      if (window.holds(start, copy)) {
        window.add(start, {.name = settings_.event.empty() ? name : settings_.event,
                           .copy = copy,
                           .value = settings_.value,
                           .position = plain(actor.evaluate(copy, situation.time, situation, nullptr).pose.position)});
      }
    }
  }

private:
  Settings settings_;
};

} // namespace

EffectKind event_kind() {
  return effect_kind({"event", "Event", "Tells the game that a moment has come, as for a sound."}, Settings::table(),
                     "model|sprite|sheet|screen|debris", Step::Look, make_effect<Marker>);
}

} // namespace kakera
