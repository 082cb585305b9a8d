#include "effects/event/event.hpp"

#include "playback/actor.hpp"

namespace kakera {

std::size_t EventMarker::max_events() const { return actor.copies(); }

void EventMarker::add_events(EventSink& sink, const TickInputs& inputs) const {
  for (std::uint32_t copy = 0; copy < actor.copies(); ++copy) {
    sink.add({event_name(), start, copy},
             [&] { return EventDetails{sink.position_of(copy, inputs), settings_.value}; });
  }
}

} // namespace kakera
