#pragma once

#include "playback/input_validator.hpp"
#include "playback/schedule.hpp"

namespace kakera {

/// Moves an instance's actors through time, and collects each tick's events and problems. All is in Kakera's own
/// conventions.
class Player {
public:
  /// It keeps all four references. `refusals` stay among the problems of every tick.
  Player(const Preset::Data& preset, const Actors& actors, HitList& hits, std::span<const Diagnostic> refusals,
         std::uint32_t seed);

  /// Goes back to before the first move.
  void reset(std::uint32_t seed);
  /// Returns the events in order of time. They are valid until the next move.
  std::span<Event> move(Time time, const Inputs& inputs, bool with_events);

  /// `given` is the hit in the game's conventions. Returns why it is refused, or nothing.
  std::string_view add_hit(TimedHit hit, const TimedHit& given);
  void remove_hits_after(double time);

  const TickInputs& now() const { return now_; }
  double duration() const;
  bool finished() const { return has_moved_ && schedule_.finished(now_.time); }
  std::span<const Diagnostic* const> problems() const { return problems_; }
  std::span<const Moment> latches_before(Time time) { return schedule_.latches_before(now_.time, time); }
  Feedback feedback();
  void inspect(const Inspection& inspection) { now_.inspection = blank_.inspection = inspection; }

private:
  void sort_events();
  void add_sounds();
  /// Undoes all that came after `time`, lets `change` alter the hits there, and plays on to the present.
  template <class Change>
  void change_hits(double time, const Change& change);

  const Actors& actors_;
  HitList& hits_;
  std::size_t refusal_count_;
  std::span<const AnchorSettings> anchor_settings_;
  std::vector<AnchorFeedback> anchor_feedback_;
  bool has_sounds_;
  InputValidator validator_;
  TickInputs blank_, before_, now_;
  Schedule schedule_;
  bool has_moved_ = false;
  std::vector<Event> events_, unsorted_;
  std::vector<std::pair<double, std::uint32_t>> order_;
  std::vector<const Diagnostic*> problems_;
  Diagnostic too_many_events_, too_many_turns_;
};

} // namespace kakera
