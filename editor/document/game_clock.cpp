#include "document/game_clock.hpp"

#include <algorithm>

namespace kakera::document {

void GameClock::extend(Knot knot, double speed) {
  if (speed == last_speed_) {
    knots_.pop_back();
  }
  knots_.push_back(knot);
  last_speed_ = speed;
}

Time GameClock::at(double time) const {
  const auto next = std::ranges::upper_bound(knots_, time, {}, &Knot::time);
  const Knot& last = next == knots_.begin() ? *next : next[-1];
  const bool between = next != knots_.begin() && next != knots_.end();
  return {last.game + (time - last.time) * (between ? (next->game - last.game) / (next->time - last.time) : 1), time};
}

double GameClock::time_of(Moment moment) const {
  if (moment.clock == Clock::Unscaled) {
    return moment.time;
  }
  const auto next = std::ranges::lower_bound(knots_, moment.time, {}, &Knot::game);
  const Knot& last = next == knots_.begin() ? *next : next[-1];
  const bool between = next != knots_.begin() && next != knots_.end();
  return last.time + (moment.time - last.game) * (between ? (next->time - last.time) / (next->game - last.game) : 1);
}

} // namespace kakera::document
