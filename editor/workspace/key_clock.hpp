#pragma once

#include "workspace/workspace.hpp"

namespace kakera::workspace {

/// Converts between the timeline's times and those of a node's keys, which are on its actor's clock and may count
/// from a cue. It lasts until the next bake.
class KeyClock {
public:
  KeyClock(Workspace& workspace, const document::Address& address, std::string_view cue = {});

  double key_time(double timeline_time) const;
  double timeline_time(double key_time) const;

private:
  const stage::Player* player_;
  Clock clock_ = Clock::Unscaled;
  double origin_ = 0;
};

/// The playhead's time, as the keys of that field count it.
double playhead_for(Workspace& workspace, const document::Address& address, const Parameter& parameter);
/// The value that the field has at the playhead.
Value value_at_playhead(Workspace& workspace, const document::Address& address, const Parameter& parameter);

} // namespace kakera::workspace
