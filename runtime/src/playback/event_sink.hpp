#pragma once

#include "playback/tick_inputs.hpp"

#include <kakera/frame.hpp>

namespace kakera {

class Actor;

struct EventDetails {
  vec3 position{0};
  double value = 0;
  std::optional<std::uint32_t> body; ///< A landing has this in place of its copy.
  Layer layer = Layer::World;
};

/// Is told of every event that an effect knows of, past and future, and keeps those that it wants.
class EventSink {
public:
  struct Occurrence {
    std::string_view name;
    double time = 0; ///< It is in the copy's own time.
    std::uint32_t copy = 0;
    bool late = false; ///< It is sent even if an earlier tick has passed its time.
  };

  struct Period {
    double from = -HUGE_VAL;
    double to = HUGE_VAL;
  };

  virtual ~EventSink() = default;

  /// It wants no event of the copy outside this stretch of the copy's own time, unless the event is late. So an effect
  /// with many events may leave those out.
  virtual Period period_of(std::uint32_t /*copy*/) const { return {}; }

  /// `describe` returns the EventDetails. It is called only if they are wanted, since a position can be costly.
  template <class Describe>
  void add(const Occurrence& event, const Describe& describe) {
    if (wants(event)) {
      take(event, describe());
    }
  }
  /// Where a copy is for the event that is being described.
  virtual vec3 position_of(std::uint32_t copy, const TickInputs& inputs) = 0;

private:
  virtual bool wants(const Occurrence& event) = 0;
  virtual void take(const Occurrence& event, const EventDetails& details) = 0;
};

} // namespace kakera
