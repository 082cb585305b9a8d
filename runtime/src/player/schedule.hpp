#pragma once

#include "effects/actor.hpp"
#include "format/links.hpp"

namespace kakera {

using Cast = std::vector<std::unique_ptr<Actor>>;

/// Works out when each effect starts, and keeps the inputs of the moments that must not change afterwards.
class Schedule {
public:
  Schedule(const Cast& cast, std::span<const Link> links, Situation blank);

  /// Moves from one situation to the next. With `glide`, moments between them get inputs between theirs.
  void move(const Situation& before, const Situation& now, bool glide);
  /// Appends the events of the last move. False if there was no room for all.
  bool add_events(Time before, const Situation& now, std::vector<Event>& events) const;
  /// The effects that have begun by now will not send their earlier events.
  void mark_begun(Time now);

  std::span<const Moment> latches_before(Time time);
  /// When every copy has ended, on the effect's clock.
  static double end_of(const Effect& effect);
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
  /// The moment that the entry waits to latch, if it has one that can be known.
  std::optional<Moment> awaited(const Entry& entry) const;

  const Cast& cast_;
  std::vector<Entry> entries_;
  std::vector<Moment> moments_;
  Situation between_;
};

} // namespace kakera
