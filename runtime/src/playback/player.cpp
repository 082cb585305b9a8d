#include "playback/player.hpp"

#include <algorithm>

namespace kakera {

Player::Player(const Preset::Data& preset, const Actors& actors, HitList& hits, std::span<const Diagnostic> refusals,
               std::uint32_t seed)
    : actors_(actors), hits_(hits), refusal_count_(refusals.size()), anchor_settings_(preset.anchors),
      anchor_feedback_(preset.anchors.size()), has_sounds_(!preset.assets.sounds.empty()), validator_(preset),
      blank_(validator_.blank_inputs()), before_(blank_), now_(blank_), schedule_(actors, preset.links, blank_),
      too_many_events_{Severity::Warning, "", "One tick held more than 250,000 events, and the rest are lost."},
      too_many_turns_{Severity::Warning, "",
                      "One tick held more than 64 turns of a loop, and the events of the earlier turns are lost."} {
  std::size_t max_events = 0;
  for (const auto& actor : actors) {
    for (const Effect* effect : actor->active) {
      const std::size_t turns = actor->settings.loop ? limits::loops + 1 : 1;
      max_events = std::min(max_events + effect->max_events() * turns, limits::events);
    }
  }
  events_.reserve(max_events);
  unsorted_.reserve(max_events);
  order_.reserve(max_events);
  problems_.reserve(refusals.size() + validator_.max_problems() + actors.size() + 2);
  for (const Diagnostic& refusal : refusals) {
    problems_.push_back(&refusal);
  }
  reset(seed);
}

void Player::reset(std::uint32_t seed) {
  for (const auto& actor : actors_) {
    for (const auto& effect : actor->effects) {
      effect->set_seed(seed);
    }
    actor->given_clip_time.reset();
    actor->given_bones.clear();
  }
  hits_.remove_after(-1);
  schedule_.reset();
  now_ = blank_;
  has_moved_ = false;
  problems_.resize(refusal_count_);
}

std::span<Event> Player::move(Time time, const Inputs& inputs, bool with_events) {
  before_ = now_;
  problems_.resize(refusal_count_);
  validator_.validate(time, inputs, now_, problems_);
  schedule_.move(before_, now_, has_moved_);
  has_moved_ = true;

  unsorted_.clear();
  const LostEvents lost = with_events ? schedule_.add_events(before_.time, now_, unsorted_) : LostEvents{};
  if (lost.count) {
    problems_.push_back(&too_many_events_);
  }
  if (lost.turns) {
    problems_.push_back(&too_many_turns_);
  }
  schedule_.mark_begun(now_.time);
  for (const auto& actor : actors_) {
    if (const Diagnostic* problem = actor->breaker != nullptr ? actor->breaker->problem() : nullptr) {
      problems_.push_back(problem);
    }
  }
  sort_events();
  if (has_sounds_) {
    add_sounds();
  }
  ++hits_.move;
  return events_;
}

template <class Change>
void Player::change_hits(double time, const Change& change) {
  for (const auto& actor : actors_) {
    if (actor->breaker != nullptr && actor->breaker->takes_hits()) {
      actor->rewind(time);
    }
  }
  change();
  if (has_moved_) {
    schedule_.move(now_, now_, false);
  }
}

std::string_view Player::add_hit(TimedHit hit, const TimedHit& given) {
  const std::string_view refusal = hits_.refusal(hit);
  if (refusal.empty()) {
    hit.time = round_time(hit.time);
    change_hits(hit.time, [&] { hits_.add({hit, hits_.move}, given); });
  }
  return refusal;
}

void Player::remove_hits_after(double time) {
  if (const double last = round_time(time); !std::isnan(last) && hits_.count_until(last) < hits_.entries().size()) {
    change_hits(last, [&] { hits_.remove_after(last); });
  }
}

/// The two clocks are compared by how far through the tick each event is.
void Player::sort_events() {
  order_.clear();
  for (const Event& event : unsorted_) {
    const double from = on(event.clock, before_.time);
    order_.emplace_back((event.time - from) / std::max(on(event.clock, now_.time) - from, 1e-9), order_.size());
  }
  std::sort(order_.begin(), order_.end());
  events_.clear();
  for (const auto& [fraction, index] : order_) {
    events_.push_back(unsorted_[index]);
  }
}

void Player::add_sounds() {
  const bool went_back = now_.time.game < before_.time.game || now_.time.unscaled < before_.time.unscaled;
  for (const auto& actor : actors_) {
    for (Effect* effect : went_back ? actor->active : std::span<Effect* const>()) {
      effect->forget_sounds();
    }
    for (Event& event : events_) {
      for (Effect* effect : event.actor.data() == actor->name.data() ? actor->active : std::span<Effect* const>()) {
        effect->add_sound(event);
      }
    }
  }
}

Feedback Player::feedback() {
  std::fill(anchor_feedback_.begin(), anchor_feedback_.end(), AnchorFeedback());
  FeedbackSum sum{.anchors = anchor_feedback_, .anchor_settings = anchor_settings_};
  for (const auto& actor : has_moved_ ? actors_ : std::span<const std::unique_ptr<Actor>>()) {
    for (const Effect* effect : actor->active) {
      effect->add_feedback(sum, now_.time);
    }
  }
  return {plain(sum.camera_offset), plain(from_angles(sum.camera_angles)), sum.fov_offset, sum.time_scale,
          anchor_feedback_};
}

double Player::duration() const {
  double end = 0;
  for (const auto& actor : actors_) {
    for (const Effect* effect : actor->active) {
      end = std::max(end, Schedule::last_moment_of(*effect));
    }
  }
  return end;
}

} // namespace kakera
