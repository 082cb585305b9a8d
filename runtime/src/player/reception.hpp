#pragma once

#include "effects/situation.hpp"
#include "format/preset_data.hpp"

namespace kakera {

/// Checks the game's inputs, and says what is missing or unusable.
class Reception {
public:
  explicit Reception(const Preset::Data& preset);

  Situation make_situation() const;
  /// What cannot be used is left as `situation` had it, or taken as missing.
  void receive(Time time, const Inputs& inputs, Situation& situation, std::vector<const Diagnostic*>& problems) const;
  std::size_t most_problems() const { return 3 + missing_anchors_.size() + missing_points_.size(); }

private:
  const Preset::Data& preset_;
  std::vector<Diagnostic> missing_anchors_;
  std::vector<Diagnostic> missing_points_;
  Diagnostic bad_time_, bad_view_, bad_physics_;
};

/// The situation a share of the way from one tick to the next.
void blend(const Situation& before, const Situation& after, double share, Situation& between);

} // namespace kakera
