#include "workspace/key_selection.hpp"

#include "authoring/messages.hpp"
#include "platform/error.hpp"
#include "workspace/keys.hpp"

namespace kakera::workspace {
namespace {

using document::Address;
using document::Scene;

const Parameter& parameter_for(const Node& node, const KeyTrack& track) {
  return *document::kind_of(node).find(track.field);
}

/// A field's keys, parted into those that are selected and the rest.
struct Parted {
  Address address;
  KeyTrack rest;
  std::vector<TrackKey> selected;
};

std::vector<Parted> parted(const Scene& scene, const KeySelection& keys) {
  std::vector<Parted> fields;
  for (const KeyPlace& key : keys) {
    if (fields.empty() || fields.back().address != key.address || fields.back().rest.field != key.field) {
      const Node& node = *document::find(scene, key.address);
      fields.push_back({key.address, track_of(node, *document::kind_of(node).find(key.field))});
    }
    Parted& field = fields.back();
    const auto place = field.rest.keys.begin() + static_cast<std::ptrdiff_t>(key.index - field.selected.size());
    field.selected.push_back(*place);
    field.rest.keys.erase(place);
  }
  return fields;
}

/// Puts the selected keys among the rest, and adds their places to `places`.
void join(Scene& scene, Parted field, KeySelection& places) {
  for (const TrackKey& key : field.selected) {
    insert_key(field.rest, key);
  }
  const KeyTrack selected{.keys = std::move(field.selected)};
  for (std::size_t index = 0; index < field.rest.keys.size(); ++index) {
    if (has_key_at(selected, field.rest.keys[index].time)) {
      places.insert({field.address, field.rest.field, index});
    }
  }
  set_track(scene, field.address, std::move(field.rest));
}

bool takes(const Node* node, const FieldKeys& keys) {
  const Parameter* parameter = node != nullptr ? document::kind_of(*node).find(keys.track.field) : nullptr;
  return parameter != nullptr && parameter->type == keys.track.type && can_key(*node, *parameter);
}

} // namespace

KeySelection change_keys(Workspace& workspace, const QString& label, const Scene& from, const KeySelection& keys,
                         const std::function<void(TrackKey&, const KeyClock&)>& change) {
  KeySelection places;
  auto fields = parted(from, keys);
  const bool changed = workspace.edit(label, [&](Scene& scene) {
    for (Parted& field : fields) {
      const KeyClock clock(workspace, field.address, field.rest.after);
      for (TrackKey& key : field.selected) {
        change(key, clock);
      }
      join(scene, field, places);
    }
  });
  return changed ? places : KeySelection();
}

void delete_keys(Workspace& workspace, const KeySelection& keys) {
  workspace.edit(Workspace::tr("Delete Keys"), [&](Scene& scene) {
    for (const Parted& field : parted(scene, keys)) {
      for (const TrackKey& key : field.selected) {
        remove_key(scene, field.address, parameter_for(*document::find(scene, field.address), field.rest), key.time);
      }
    }
  });
}

std::vector<FieldKeys> copy_keys(Workspace& workspace, const KeySelection& keys) {
  auto fields = parted(workspace.scene(), keys);
  double first = HUGE_VAL;
  for (const Parted& field : fields) {
    first = std::min(first, KeyClock(workspace, field.address, field.rest.after).timeline_time(field.selected[0].time));
  }
  std::vector<FieldKeys> copied;
  for (Parted& field : fields) {
    const double origin = KeyClock(workspace, field.address, field.rest.after).key_time(first);
    for (TrackKey& key : field.selected) {
      key.time -= origin;
    }
    copied.push_back({field.address, {field.rest.field, {}, field.rest.type, field.selected}});
  }
  return copied;
}

KeySelection paste_keys(Workspace& workspace, const std::vector<FieldKeys>& copied) {
  const bool to_selection = std::ranges::all_of(copied, [&](const FieldKeys& keys) {
    return keys.address == copied[0].address && takes(document::find(workspace.scene(), workspace.selection()), keys);
  });
  KeySelection places;
  const bool pasted = workspace.edit(Workspace::tr("Paste Keys"), [&](Scene& scene) {
    for (const FieldKeys& keys : copied) {
      const Address address = to_selection ? workspace.selection() : keys.address;
      const Node* node = document::find(scene, address);
      if (!takes(node, keys)) {
        throw Error("Select something that has the field " + in_quotes(keys.track.field) + " to paste these keys.");
      }
      const Parameter& parameter = parameter_for(*node, keys.track);
      Parted field{address, track_of(*node, parameter), keys.track.keys};
      const double playhead = playhead_for(workspace, address, parameter);
      for (TrackKey& key : field.selected) {
        key.time += playhead;
      }
      join(scene, std::move(field), places);
    }
  });
  return pasted ? places : KeySelection();
}

void count_keys_from(Workspace& workspace, const Address& address, KeyTrack track, const std::string& cue) {
  const double shift =
      KeyClock(workspace, address, cue).key_time(0) - KeyClock(workspace, address, track.after).key_time(0);
  track.after = cue;
  for (TrackKey& key : track.keys) {
    key.time = std::round((key.time + shift) * 1e4) / 1e4;
  }
  workspace.edit(Workspace::tr("Count Keys from a Cue"), [&](Scene& scene) { set_track(scene, address, track); });
}

} // namespace kakera::workspace
