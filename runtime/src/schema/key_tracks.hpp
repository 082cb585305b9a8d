#pragma once

#include "schema/node.hpp"

#include <optional>

// Reading and checking the keys of an actor's or an effect's fields. Each message names the field and the key.
namespace kakera {

/// It is empty when the JSON has another shape. `error` then says why, if the fault lies in one field's keys.
std::optional<Value> read_key_tracks(const nlohmann::json& json, std::string& error);

/// What is wrong with the keys' number or times, or nothing.
std::string fault_in(const KeyTrack& track);
/// Why a node of that kind cannot have the track, or nothing.
std::string fault_in(const KeyTrack& track, const Kind& kind);

/// Convert between a key's four numbers and a value of the type Number, Vec2, Vec3 or Color.
Value key_value(Type type, glm::vec4 numbers);
glm::vec4 key_numbers(const Value& value);

} // namespace kakera
