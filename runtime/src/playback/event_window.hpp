#pragma once

#include "playback/event_sink.hpp"

#include <kakera/instance.hpp>

namespace kakera {

/// Which events a tick had no room for.
struct LostEvents {
  bool count = false; ///< There were more than the limit.
  bool turns = false; ///< They were in the earlier turns of a loop that turned too often.
};

/// Collects the events of one effect that fall in a tick.
class EventWindow : public EventSink {
public:
  /// The times are on the effect's clock. With a period above 0, each event comes again that often.
  struct Bounds {
    double from = 0;
    double to = 0;
    double period = 0;
  };

  EventWindow(std::vector<Event>& events, LostEvents& lost, const Bounds& bounds, Actor& actor)
      : events_(events), lost_(lost), bounds_(bounds), actor_(actor) {}

  Period period_of(std::uint32_t copy) const override;
  vec3 position_of(std::uint32_t copy, const TickInputs& inputs) override;

private:
  bool wants(const Occurrence& event) override;
  void take(const Occurrence& occurrence, const EventDetails& details) override;

  std::vector<Event>& events_;
  LostEvents& lost_;
  Bounds bounds_;
  Actor& actor_;
};

} // namespace kakera
