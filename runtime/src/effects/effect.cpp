#include "effects/effect.hpp"

#include "core/limits.hpp"
#include "effects/actor.hpp"

namespace kakera {

Table Timing::table() {
  using Settings = Timing;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(enabled, "On", "A muted effect does nothing, but its cues keep their times.").under("Start").fixed(),
      KAKERA_FIELD(after, "After cue", "Another effect's moment to start from, as actor.effect.cue.").naming(Role::Cue),
      KAKERA_FIELD(start, "Start", "From the beginning, or from the cue.").seconds(3),
  };
  return table_for<Settings>(parameters);
}

Effect::Effect(const Node& node, Actor& owner, const Workshop& workshop)
    : name(node.name), timing(settings_of<Timing>(node)), actor(owner),
      seed(Random::seed_for(Random::seed_for(workshop.seed, owner.name), node.name)) {}

EffectKind effect_kind(Kind kind, Table table, std::string_view actors, Step step, decltype(EffectKind::make) make) {
  kind.list = effect_list;
  kind.tables = {table, Timing::table()};
  kind.once = step == Step::Break;
  return {std::move(kind), actors, step, make};
}

double EventWindow::staggered(double time, std::uint32_t copy) const {
  return time + (actor_.copies() > 1 ? actor_.stagger() * copy : 0);
}

/// The first and the last turn of the loop that might have the event in the tick.
std::pair<double, double> EventWindow::turns_of(double time) const {
  if (bounds_.period <= 0) {
    return {0, 0};
  }
  const double last = std::floor((bounds_.to - time) / bounds_.period) + 1;
  return {glm::max(glm::max(0.0, last - limits::loops), std::floor((bounds_.from - time) / bounds_.period)), last};
}

bool EventWindow::holds(double time, std::uint32_t copy) const {
  const double due = tidy(staggered(time, copy));
  return due <= bounds_.to && (due > bounds_.from || bounds_.period > 0);
}

void EventWindow::add(double time, Event event) {
  time = staggered(time, event.copy);
  event.actor = actor_.name;
  event.clock = actor_.settings.clock;
  const auto [first, last] = turns_of(time);
  for (int turn = 0; turn <= last - first && turn <= limits::loops; ++turn) {
    event.time = tidy(time + (first + turn) * bounds_.period);
    if (event.time > bounds_.from && event.time <= bounds_.to) {
      if (events_.size() == events_.capacity()) {
        overflowed_ = true;
        return;
      }
      events_.push_back(event);
    }
  }
}

} // namespace kakera
