#pragma once

#include "effects/copy.hpp"
#include "effects/guide.hpp"
#include "effects/situation.hpp"

#include <kakera/instance.hpp>

// What the editor draws over a playing instance, so that it needs no effect maths of its own.
namespace kakera::authoring {

struct CueTime {
  std::string name;
  double time = 0;
};

/// When an effect plays, on its actor's clock.
struct Span {
  std::string actor;
  std::string effect;
  Clock clock = Clock::Game;
  double start = 0;
  double end = 0;
  bool endless = false;
  std::vector<CueTime> cues; ///< With "start" and "end".
};

std::vector<Span> spans(const Instance& instance);

/// As things stand at the instance's present time. Empty for an effect with nothing to show.
Guide guide(const Instance& instance, std::string_view actor, std::string_view effect, const View& view);

/// Holds from the instance's next move on.
void inspect(Instance& instance, const Inspection& inspection);

/// An actor as it was when it broke, if it has.
std::optional<Copy> as_it_broke(const Instance& instance, std::uint32_t actor);

} // namespace kakera::authoring
