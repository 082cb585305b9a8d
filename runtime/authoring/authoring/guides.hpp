#pragma once

#include "motion/freed_shards.hpp"
#include "playback/copy.hpp"
#include "playback/tick_inputs.hpp"

#include <kakera/instance.hpp>

// What the editor draws over a playing instance, so that it needs no effect maths of its own.
namespace kakera {

enum class HandleKind { Point, Radius };

/// Something that the designer can drag to change one parameter of an effect.
struct Handle {
  std::string parameter;
  HandleKind kind = HandleKind::Point;
  bool on_screen = false; ///< Its places are pixels, with z 0, and not in the world.
  /// The parameter's value v, padded with zeros, is shown at origin + axes * v. A number uses the first axis only,
  /// and a 2D value the first two. A radius is a circle about `origin`, in the plane of the first two axes.
  vec3 origin{0};
  mat3 axes{1};
};

/// What the editor draws over a playing effect, so that it needs no effect maths of its own.
struct Guide {
  std::vector<vec3> path; ///< A flight's first copy in the world, at even steps of time.
  std::vector<Handle> handles;
};

} // namespace kakera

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
  double real_length = 0;    ///< Above 0, it lasts this long in unscaled time, whatever its end says.
};

/// When an actor plays, on its own clock.
struct ActorTimes {
  Clock clock = Clock::Game;
  double start = 0;    ///< Its own time counts from here. For a reaction, that is its first play.
  double keys_end = 0; ///< Every key of the actor and its effects has passed by then.
};

ActorTimes times_of(const Instance& instance, std::uint32_t actor);
/// The events that an actor's effects can send, muted ones too.
std::vector<std::string> event_names(const Instance& instance, std::uint32_t actor);
/// The time of the instance's last move.
Time time_of(const Instance& instance);

std::vector<Span> spans(const Instance& instance);

/// As things stand at the instance's present time. Empty for an effect with nothing to show.
Guide guide(const Instance& instance, std::string_view actor, std::string_view effect, const View& view);

/// Holds from the instance's next move on.
void inspect(Instance& instance, const Inspection& inspection);

/// An actor's first copy as it was when it broke, if it has.
std::optional<Copy> as_it_broke(const Instance& instance, std::uint32_t actor);
/// What has come loose of an actor's first copy so far.
FreedShards freed_shards(const Instance& instance, std::uint32_t actor);

} // namespace kakera::authoring
