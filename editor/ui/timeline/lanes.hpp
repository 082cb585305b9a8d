#pragma once

#include "ui/parts.hpp"

namespace kakera::ui {

/// One play of a recording.
struct Play {
  std::shared_ptr<const importer::Sound> sound;
  double time = 0;
  float volume = 1;
  float pitch = 1;

  double end() const { return time + sound->seconds() / pitch; }
};

/// One row of the timeline.
struct Lane {
  /// A node is an actor, an effect, or something on the stage that has keys. The others belong to the node above.
  enum class Shows { Node, Animation, Field };

  Address address;
  QString name;
  std::string kind;
  bool enabled = true;
  bool can_mute = false;
  std::optional<authoring::Span> clip;
  bool can_trim = false;
  std::string cue; ///< The cue that its clip starts from, or that its keys count from.
  Shows shows = Shows::Node;
  int depth = 0;
  QString label;            ///< It is written on the clip.
  KeyTrack track;           ///< It is a field's.
  std::vector<double> keys; ///< The track's times on the timeline.
  std::vector<double> hits; ///< They are in the order of the effect's children.
  std::vector<stage::TimelineEvent> events;
  std::vector<Play> plays;
};

/// Clips show the scene's own starts and durations at once, while the bake catches up.
std::vector<Lane> list_lanes(Workspace& workspace, std::span<const stage::TimelineEvent> events);

/// The lane and the time of a cue, named as actor.effect.cue.
std::optional<std::pair<std::size_t, double>> find_cue(std::span<const Lane> lanes, std::string_view cue);

} // namespace kakera::ui
