#include "playback/schedule.hpp"

#include "playback/input_validator.hpp"
#include "playback/reaction.hpp"

#include <algorithm>

namespace kakera {
namespace {

Clock clock_of(const Effect& effect) { return effect.actor.settings.clock; }

} // namespace

Schedule::Schedule(const Actors& actors, std::span<const Link> links, TickInputs blank)
    : actors_(actors), between_(std::move(blank)) {
  for (const Link& link : links) {
    const Actor& actor = *actors[link.effect.actor];
    Entry entry{.effect = actor.effects[link.effect.effect].get(), .cue = link.cue};
    entry.acts = std::find(actor.active.begin(), actor.active.end(), entry.effect) != actor.active.end();
    if (link.after) {
      entry.source = actors[link.after->actor]->effects[link.after->effect].get();
      entry.crosses = clock_of(*entry.source) != clock_of(*entry.effect);
      while (entries_[entry.after].effect != entry.source) {
        ++entry.after;
      }
    }
    entries_.push_back(entry);
  }
  moments_.reserve(entries_.size());
  resolve({});
}

void Schedule::reset() {
  for (const auto& actor : actors_) {
    actor->rewind(-HUGE_VAL);
  }
  for (Entry& entry : entries_) {
    entry.crossed.reset();
    entry.begun = false;
    entry.effect->onset.reset();
  }
  resolve({});
}

double Schedule::end_of(const Effect& effect) {
  return round_time(effect.start + effect.length() + effect.actor.last_delay());
}

double Schedule::last_moment_of(const Effect& effect) {
  const double own = &effect == effect.actor.breaker ? 0 : effect.overrun();
  return round_time(end_of(effect) + effect.actor.overrun() + own);
}

double Schedule::cue_time(const Entry& entry) {
  const Effect& source = *entry.source;
  if (entry.cue == Link::end) {
    // Within one actor each copy follows its own cue; another actor waits for them all.
    return &source.actor == &entry.effect->actor ? round_time(source.start + source.length()) : end_of(source);
  }
  return round_time(source.start + (entry.cue == Link::start ? 0 : source.cue(entry.cue)));
}

void Schedule::resolve(Time now) {
  for (Entry& entry : entries_) {
    double from = 0;
    entry.certain = true;
    if (entry.source != nullptr) {
      from = cue_time(entry);
      entry.certain = entries_[entry.after].certain && (!entry.crosses || entry.crossed);
    }
    if (entry.crosses) {
      // Until the cue comes, both clocks are taken to run on alike.
      const double ahead = glm::max(from - on(clock_of(*entry.source), now), 1e-9);
      from = entry.crossed.value_or(on(clock_of(*entry.effect), now) + ahead);
    }
    entry.effect->start = round_time(from + entry.effect->timing.start);
  }
  for (const auto& actor : actors_) {
    actor->period = actor->settings.loop ? actor->length() : 0;
  }
}

void Schedule::animate(const TickInputs& now) {
  for (const auto& actor : actors_) {
    actor->animate(now.time);
  }
  for (const auto& actor : actors_) {
    if (actor->reaction) {
      actor->reaction->update(now);
      actor->animate(now.time);
    }
  }
}

std::optional<Moment> Schedule::awaited(const Entry& entry, Time time) const {
  if (entry.crosses && !entry.crossed) {
    return entries_[entry.after].certain ? std::optional(Moment{clock_of(*entry.source), cue_time(entry)})
                                         : std::nullopt;
  }
  const Actor& actor = entry.effect->actor;
  if (const Effect& effect = *entry.effect; entry.acts && entry.certain && effect.real_length() > 0) {
    const auto moment = actor.latest_start(effect.start, round_time(on(actor.settings.clock, time)));
    const bool is_new = moment && (!effect.onset || effect.onset->moment != *moment);
    return is_new ? std::optional(Moment{actor.settings.clock, *moment}) : std::nullopt;
  }
  const auto copy = entry.certain && actor.breaker == entry.effect ? actor.next_to_break() : std::nullopt;
  return copy ? std::optional(Moment{actor.settings.clock, actor.break_moment(*copy)}) : std::nullopt;
}

void Schedule::move(const TickInputs& before, const TickInputs& now, bool interpolate_inputs) {
  for (Entry& entry : entries_) {
    Effect& effect = *entry.effect;
    if (entry.crossed && on(clock_of(*entry.source), now.time) < cue_time(entry)) {
      entry.crossed.reset();
    }
    if (effect.onset && on(clock_of(effect), now.time) < effect.onset->moment) {
      effect.onset.reset();
    }
    if (effect.actor.breaker == &effect) {
      effect.actor.rewind(entry.crosses && !entry.crossed ? -HUGE_VAL : on(clock_of(effect), now.time));
    }
  }
  for (;;) {
    for (const auto& actor : actors_) {
      if (actor->breaker != nullptr) {
        actor->breaker->catch_up(now.time);
      }
    }
    resolve(now.time);
    animate(now);
    Entry* next = nullptr;
    Moment moment;
    double earliest = HUGE_VAL;
    for (Entry& entry : entries_) {
      const auto due = awaited(entry, now.time);
      if (due && due->time <= on(due->clock, now.time)) {
        const double from = on(due->clock, before.time);
        const double fraction = from < due->time ? (due->time - from) / (on(due->clock, now.time) - from) : 1;
        if (fraction < earliest) {
          std::tie(next, moment, earliest) = std::tuple(&entry, *due, fraction);
        }
      }
    }
    if (next == nullptr) {
      return;
    }
    interpolate(before, now, interpolate_inputs ? earliest : 1, between_);
    const double late = on(moment.clock, between_.time) - moment.time;
    between_.time = {round_time(between_.time.game - late), round_time(between_.time.unscaled - late)};
    latch(*next, moment);
  }
}

void Schedule::latch(Entry& entry, Moment moment) {
  Effect& effect = *entry.effect;
  if (entry.crosses && !entry.crossed) {
    entry.crossed = on(clock_of(effect), between_.time);
  } else if (effect.real_length() > 0) {
    effect.onset = {moment.time, between_.time.unscaled};
  } else if (const auto copy = effect.actor.next_to_break()) {
    animate(between_);
    effect.actor.latch_break(*copy, between_);
  }
}

LostEvents Schedule::add_events(Time before, const TickInputs& now, std::vector<Event>& events) const {
  for (const auto& actor : actors_) {
    actor->forget_event_positions();
  }
  LostEvents lost;
  for (const Entry& entry : entries_) {
    const Effect& effect = *entry.effect;
    const double to = on(clock_of(effect), now.time);
    if (entry.acts && entry.certain && to >= effect.start) {
      EventWindow window(events, lost, {entry.begun ? on(clock_of(effect), before) : -1, to, effect.actor.period},
                         effect.actor);
      effect.add_events(window, now);
    }
  }
  return lost;
}

void Schedule::mark_begun(Time now) {
  for (Entry& entry : entries_) {
    entry.begun = entry.certain && on(clock_of(*entry.effect), now) >= entry.effect->start;
  }
}

std::span<const Moment> Schedule::latches_before(Time now, Time time) {
  moments_.clear();
  for (const Entry& entry : entries_) {
    const auto due = awaited(entry, time);
    const bool has_passed = due && entry.effect->real_length() > 0 && due->time < on(due->clock, now);
    if (due && !has_passed && due->time <= round_time(on(due->clock, time))) {
      moments_.push_back(*due);
    }
  }
  return moments_;
}

bool Schedule::finished(Time now) const {
  return std::all_of(entries_.begin(), entries_.end(), [now](const Entry& entry) {
    const Effect& effect = *entry.effect;
    const bool goes_on = effect.actor.period > 0 || (effect.endless() && !effect.still());
    return !entry.acts || (entry.certain && !goes_on && on(clock_of(effect), now) >= last_moment_of(effect));
  });
}

} // namespace kakera
