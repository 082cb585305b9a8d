#include "playback/event_window.hpp"

#include "foundation/limits.hpp"
#include "playback/actor.hpp"

namespace kakera {

EventSink::Period EventWindow::period_of(std::uint32_t copy) const {
  // The margin is wider than the rounding of times.
  constexpr double margin = 1e-4;
  const double delay = actor_.delay(copy);
  return {bounds_.period > 0 ? -HUGE_VAL : bounds_.from - delay - margin, bounds_.to - delay + margin};
}

vec3 EventWindow::position_of(std::uint32_t copy, const TickInputs& inputs) {
  return actor_.event_position(copy, inputs);
}

bool EventWindow::wants(const Occurrence& event) {
  if (lost_.count) {
    return false;
  }
  const double due = round_time(event.time + actor_.delay(event.copy));
  return due <= bounds_.to && (due > bounds_.from || bounds_.period > 0 || event.late);
}

void EventWindow::take(const Occurrence& occurrence, const EventDetails& details) {
  const double time = occurrence.time + actor_.delay(occurrence.copy);
  Event event{.name = occurrence.name,
              .actor = actor_.name,
              .copy = details.body.value_or(occurrence.copy),
              .clock = actor_.settings.clock,
              .value = details.value,
              .position = plain(details.position)};
  const auto time_in = [&](double turn) { return round_time(time + turn * bounds_.period); };
  double first = 0;
  double last = 0;
  if (bounds_.period > 0) {
    // Each end takes one turn more than it needs, so that rounding cannot lose an event.
    last = std::floor((bounds_.to - time) / bounds_.period) + 1;
    first = glm::max(glm::max(0.0, last - limits::loops), std::floor((bounds_.from - time) / bounds_.period));
    lost_.turns = lost_.turns || (first > 0 && time_in(first - 1) > bounds_.from);
  }
  for (int turn = 0; turn <= last - first && turn <= limits::loops; ++turn) {
    event.time = time_in(first + turn);
    if ((occurrence.late || event.time > bounds_.from) && event.time <= bounds_.to) {
      if (events_.size() == events_.capacity()) {
        lost_.count = true;
        return;
      }
      events_.push_back(event);
    }
  }
}

} // namespace kakera
