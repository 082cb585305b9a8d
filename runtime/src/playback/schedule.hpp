#pragma once

#include "playback/actor.hpp"
#include "playback/event_window.hpp"
#include "playback/link.hpp"

namespace kakera {

/// Works out when each effect starts, and keeps the inputs of the moments that must not change afterwards.
class Schedule {
public:
  Schedule(const Actors& actors, std::span<const Link> links, TickInputs blank);

  /// Forgets every latch and every event that was sent.
  void reset();
  /// Moves from one tick to the next. With `interpolate_inputs`, moments between them get inputs between theirs.
  void move(const TickInputs& before, const TickInputs& now, bool interpolate_inputs);
  /// Appends the events of the last move, as far as `events` has capacity.
  LostEvents add_events(Time before, const TickInputs& now, std::vector<Event>& events) const;
  /// The effects that have begun by now will not send their earlier events.
  void mark_begun(Time now);

  std::span<const Moment> latches_before(Time now, Time time);
  /// When every copy has ended, on the effect's clock.
  static double end_of(const Effect& effect);
  /// The same, with all that may make it last longer.
  static double last_moment_of(const Effect& effect);
  bool finished(Time now) const;

private:
  struct Entry {
    Effect* effect = nullptr;
    std::size_t after = 0; ///< The entry that it starts from, if `source` is set.
    const Effect* source = nullptr;
    int cue = Link::end;
    bool acts = false;             ///< It is not muted.
    bool crosses = false;          ///< Its source follows the other clock.
    std::optional<double> crossed; ///< Its own clock's time when the cue came.
    bool certain = false;          ///< Its start waits on nothing that has yet to be latched.
    bool begun = false;
  };

  static double cue_time(const Entry& entry);
  void resolve(Time now);
  /// Brings the keyed parameters and the reactions to that time.
  void animate(const TickInputs& now);
  /// The moment that the entry waits to latch on the way to `time`, if it has one that can be known.
  std::optional<Moment> awaited(const Entry& entry, Time time) const;
  void latch(Entry& entry, Moment moment);

  const Actors& actors_;
  std::vector<Entry> entries_;
  std::vector<Moment> moments_;
  TickInputs between_;
};

} // namespace kakera
