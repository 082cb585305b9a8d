#include "playback/reaction.hpp"

#include <algorithm>

namespace kakera {

Reaction::Reaction(const Actor& actor, const Actor& source, std::string event)
    : actor_(actor), source_(source), event_(std::move(event)), plays_(actor.copies()) {}

void Reaction::update(const TickInputs& now) {
  const bool goes_on = std::any_of(actor_.active.begin(), actor_.active.end(),
                                   [](const Effect* effect) { return effect->endless() && !effect->still(); });
  const double length = actor_.length();
  lifetime_ = goes_on || length == 0 ? HUGE_VAL : length;
  now_ = on(source_.settings.clock, now.time);
  count_ = 0;
  std::fill(plays_.begin(), plays_.end(), Play());
  for (const Effect* effect : source_.active) {
    effect->add_events(*this, now);
  }
}

double Reaction::last_delay() const { return source_.length() + source_.last_delay(); }

bool Reaction::wants(const Occurrence& event) {
  if (event.name != event_) {
    return false;
  }
  const double time = source_.latest_turn(event.time + source_.delay(event.copy), now_);
  described_ = &plays_[count_++ % plays_.size()];
  // A copy plays the latest of its occurrences that has come or, if none has, waits for the first.
  const double held = described_->time;
  if (time <= now_ ? held <= now_ && held > time : held <= time) {
    return false;
  }
  described_->time = time;
  return shows(round_time(now_ - time));
}

vec3 Reaction::position_of(std::uint32_t copy, const TickInputs& inputs) {
  const double ago = now_ - described_->time;
  return source_.evaluate(copy, {inputs.time.game - ago, inputs.time.unscaled - ago}, inputs, {}).pose.position;
}

void Reaction::take(const Occurrence& /*event*/, const EventDetails& details) {
  described_->position = details.position;
  described_->layer = details.layer;
}

} // namespace kakera
