#include "workspace/key_clock.hpp"

#include "workspace/keys.hpp"

namespace kakera::workspace {

KeyClock::KeyClock(Workspace& workspace, const document::Address& address, std::string_view cue)
    : player_(workspace.player()) {
  const Node& actor = workspace.scene().children[address[0]];
  const auto index = player_ != nullptr && document::is_actor(actor) ? player_->playable().preset.find_actor(actor.name)
                                                                     : std::nullopt;
  if (!index) {
    player_ = nullptr;
    return;
  }
  clock_ = player_->times_of(*index).clock;
  origin_ = player_->times_of(*index).start;
  for (const authoring::Span& span : cue.empty() ? std::span<const authoring::Span>() : player_->spans()) {
    for (const authoring::CueTime& each : span.cues) {
      if (span.actor + "." + span.effect + "." + each.name == cue) {
        origin_ = on(clock_, player_->clocks(each.time));
      }
    }
  }
}

double KeyClock::key_time(double timeline_time) const {
  return player_ != nullptr ? on(clock_, player_->clocks(timeline_time)) - origin_ : timeline_time;
}

double KeyClock::timeline_time(double key_time) const {
  return player_ != nullptr ? player_->time_of({clock_, key_time + origin_}) : key_time;
}

double playhead_for(Workspace& workspace, const document::Address& address, const Parameter& parameter) {
  const KeyTrack track = track_of(*document::find(workspace.scene(), address), parameter);
  return KeyClock(workspace, address, track.after).key_time(workspace.playback().time());
}

Value value_at_playhead(Workspace& workspace, const document::Address& address, const Parameter& parameter) {
  const Node& node = *document::find(workspace.scene(), address);
  return can_key(node, parameter) ? value_at(node, parameter, playhead_for(workspace, address, parameter))
                                  : document::value_of(node, parameter);
}

} // namespace kakera::workspace
