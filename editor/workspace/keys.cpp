#include "workspace/keys.hpp"

#include "authoring/key_tracks.hpp"
#include "document/common_fields.hpp"
#include "document/edits.hpp"
#include "document/keyframes.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::workspace {
namespace {

const Keys* stage_keys_of(const Node& node, const Parameter& parameter) {
  const Parameter* keys = document::keys_parameter(node, parameter);
  return keys != nullptr ? &std::get<Keys>(document::value_of(node, *keys)) : nullptr;
}

const KeyTrack* find_track(const Node& node, const Parameter& parameter) {
  const KeyTracks& tracks = get(node, &KeySettings::keys);
  const auto found = std::ranges::find(tracks, parameter.name, &KeyTrack::field);
  return found != tracks.end() ? &*found : nullptr;
}

} // namespace

bool has_tracks(const Node& node) { return document::declares(node, parameter_of(&KeySettings::keys)); }

bool can_key(const Node& node, const Parameter& parameter) {
  return has_tracks(node) ? parameter.is_keyable : stage_keys_of(node, parameter) != nullptr;
}

KeyTrack track_of(const Node& node, const Parameter& parameter) {
  if (const KeyTrack* track = find_track(node, parameter)) {
    return *track;
  }
  KeyTrack track{.field = parameter.name, .type = parameter.type};
  if (const Keys* keys = stage_keys_of(node, parameter)) {
    for (const Key& key : *keys) {
      track.keys.push_back({authoring::widened(key.time), {key.value, 0}});
    }
  }
  return track;
}

std::vector<KeyTrack> tracks_in(const Node& node) {
  std::vector<KeyTrack> tracks;
  if (has_tracks(node) && get(node, &KeySettings::keys).empty()) {
    return tracks;
  }
  for (const Table& table : document::kind_of(node).tables) {
    for (const Parameter& parameter : table.parameters) {
      if (KeyTrack track = track_of(node, parameter); !track.keys.empty()) {
        tracks.push_back(std::move(track));
      }
    }
  }
  return tracks;
}

void set_track(document::Scene& scene, const document::Address& address, KeyTrack track) {
  const Node& node = *document::find(scene, address);
  const Kind& kind = document::kind_of(node);
  if (!has_tracks(node)) {
    Keys keys;
    for (const TrackKey& key : track.keys) {
      keys.push_back({static_cast<float>(key.time), key.value});
    }
    return document::set_value(scene, address, *document::keys_parameter(node, *kind.find(track.field)), keys);
  }
  if (const std::string fault = track.keys.empty() ? "" : fault_in(track, kind); !fault.empty()) {
    throw Error(fault);
  }
  KeyTracks tracks = get(node, &KeySettings::keys);
  if (const auto old = std::ranges::find(tracks, track.field, &KeyTrack::field); old != tracks.end()) {
    *old = std::move(track);
  } else {
    tracks.push_back(std::move(track));
  }
  std::erase_if(tracks, [](const KeyTrack& each) { return each.keys.empty(); });
  document::set_value(scene, address, &KeySettings::keys, tracks);
}

bool is_same_time(double a, double b) { return std::abs(a - b) < 2e-3; }

bool has_key_at(const KeyTrack& track, double time) {
  return std::ranges::any_of(track.keys, [&](const TrackKey& key) { return is_same_time(key.time, time); });
}

void insert_key(KeyTrack& track, TrackKey key) {
  key.time = std::round(key.time * 1e4) / 1e4;
  std::erase_if(track.keys, [&](const TrackKey& old) { return is_same_time(old.time, key.time); });
  track.keys.insert(track.keys.begin() + static_cast<std::ptrdiff_t>(track.next_key(key.time)), std::move(key));
}

Value value_at(const Node& node, const Parameter& parameter, double time) {
  if (const KeyTrack* track = find_track(node, parameter); track != nullptr && track->type == parameter.type) {
    // An easing may overshoot.
    const bool is_color = parameter.type == Type::Color;
    return key_value(parameter.type, glm::clamp((*track)(time), static_cast<float>(is_color ? 0 : parameter.low),
                                                static_cast<float>(is_color ? 1 : parameter.high)));
  }
  const Keys* keys = stage_keys_of(node, parameter);
  return keys == nullptr || keys->empty() ? document::value_of(node, parameter)
                                          : key_value(parameter.type, {document::interpolate(*keys, {}, time), 0});
}

void set_key(document::Scene& scene, const document::Address& address, const Parameter& parameter, double time,
             const Value& value) {
  KeyTrack track = track_of(*document::find(scene, address), parameter);
  const auto old = std::ranges::find_if(track.keys, [&](const TrackKey& key) { return is_same_time(key.time, time); });
  TrackKey key = old != track.keys.end() ? *old : TrackKey{.time = time, .easing = Easing::InOutSine};
  key.value = key_numbers(value);
  insert_key(track, std::move(key));
  set_track(scene, address, std::move(track));
}

void remove_key(document::Scene& scene, const document::Address& address, const Parameter& parameter, double time) {
  const Node& node = *document::find(scene, address);
  const Value shown = value_at(node, parameter, time);
  KeyTrack track = track_of(node, parameter);
  std::erase_if(track.keys, [&](const TrackKey& key) { return is_same_time(key.time, time); });
  if (track.keys.empty()) {
    document::set_value(scene, address, parameter, shown);
  }
  set_track(scene, address, std::move(track));
}

} // namespace kakera::workspace
