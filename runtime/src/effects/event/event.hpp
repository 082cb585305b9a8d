#pragma once

#include "playback/effect.hpp"

namespace kakera {

struct EventSettings {
  std::string event;
  double value = 0;

  static constexpr auto declare() {
    using Settings = EventSettings;
    return std::array{
        KAKERA_FIELD(event, "Event", "The name that the game hears. Empty sends this effect's name.").under("Event"),
        KAKERA_FIELD(value, "Value", "A number that goes with it, such as a volume.").within(-1e15, 1e15),
    };
  }
};

class EventMarker : public EffectWith<EventSettings> {
public:
  static constexpr EffectDeclaration kind{
      {"event", "Event", "Tells the game that a moment has come."}, "model|sprite|sheet|screen|debris", Step::Look};

  using EffectWith::EffectWith;

  double length() const override { return 0; }
  std::vector<std::string_view> event_names() const override { return {event_name()}; }
  std::size_t max_events() const override;
  void add_events(EventSink& sink, const TickInputs& inputs) const override;

private:
  const std::string& event_name() const { return settings_.event.empty() ? name : settings_.event; }
};

} // namespace kakera
