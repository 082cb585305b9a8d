#pragma once

#include <kakera/instance.hpp>

namespace kakera::document {

/// How the stand-in game's clock follows the timeline's. It runs evenly between knots, and at full speed beyond them.
class GameClock {
public:
  struct Knot {
    double time = 0;
    double game = 0;
  };

  /// Adds a knot after the others. It takes the place of the last one if the speed has not changed there.
  void extend(Knot knot, double speed);
  std::span<const Knot> knots() const { return knots_; }

  Time at(double time) const;
  /// The earliest timeline time at which the moment's clock shows its time.
  double time_of(Moment moment) const;

private:
  std::vector<Knot> knots_{{}};
  double last_speed_ = -1;
};

} // namespace kakera::document
