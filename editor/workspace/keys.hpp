#pragma once

#include "document/scene.hpp"

// The keys of a node's fields. An actor or an effect holds them as tracks, and on the stage a parameter "x_keys"
// animates the parameter "x". Both are handled as tracks here. Times are the keys' own: see key_clock.hpp.
namespace kakera::workspace {

bool can_key(const Node& node, const Parameter& parameter);
/// Whether the node's keys can have easings and count from cues. The stage's follow one smooth curve.
bool has_tracks(const Node& node);

/// It has no keys when the field has none.
KeyTrack track_of(const Node& node, const Parameter& parameter);
/// Those that have keys, in the order of the node's fields.
std::vector<KeyTrack> tracks_in(const Node& node);
/// Replaces the keys of the track's field. Throws Error.
void set_track(document::Scene& scene, const document::Address& address, KeyTrack track);

/// Whether two keys are so close that they count as one.
bool is_same_time(double a, double b);
bool has_key_at(const KeyTrack& track, double time);
/// Puts the key in order of time, in place of any at that time.
void insert_key(KeyTrack& track, TrackKey key);

/// The parameter's value as its keys have it at `time`, or its own when it has none.
Value value_at(const Node& node, const Parameter& parameter, double time);
template <class Settings, class T>
T value_at(const Node& node, T Settings::* member, double time) {
  return std::get<T>(value_at(node, parameter_of(member), time));
}

/// Adds a key, or gives the one at that time a new value. Throws Error.
void set_key(document::Scene& scene, const document::Address& address, const Parameter& parameter, double time,
             const Value& value);
/// The last key to go leaves its value in the parameter.
void remove_key(document::Scene& scene, const document::Address& address, const Parameter& parameter, double time);

} // namespace kakera::workspace
