#pragma once

#include "workspace/key_clock.hpp"

#include <set>

// Edits of several keys at once. Each makes one undo step, and returns where the keys are afterwards.
namespace kakera::workspace {

struct KeyPlace {
  document::Address address;
  std::string field;
  std::size_t index = 0;
  auto operator<=>(const KeyPlace&) const = default;
};
using KeySelection = std::set<KeyPlace>;

/// Some of one field's keys.
struct FieldKeys {
  document::Address address;
  KeyTrack track;
};

/// Changes each key as `from` has it. A key that comes to lie on another takes its place.
KeySelection change_keys(Workspace& workspace, const QString& label, const document::Scene& from,
                         const KeySelection& keys, const std::function<void(TrackKey&, const KeyClock&)>& change);
void delete_keys(Workspace& workspace, const KeySelection& keys);

/// The copies' times are seconds after the first of them.
std::vector<FieldKeys> copy_keys(Workspace& workspace, const KeySelection& keys);
/// The first key goes to the playhead. Keys of one node go to the selected node if it has their fields.
KeySelection paste_keys(Workspace& workspace, const std::vector<FieldKeys>& copied);

/// The field's keys stay where they are on the timeline, and from now on follow the cue. Empty is the beginning.
void count_keys_from(Workspace& workspace, const document::Address& address, KeyTrack track, const std::string& cue);

} // namespace kakera::workspace
