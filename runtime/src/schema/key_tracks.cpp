#include "schema/key_tracks.hpp"

#include "foundation/limits.hpp"
#include "foundation/messages.hpp"
#include "schema/json.hpp"
#include "schema/read_value.hpp"

#include <algorithm>

namespace kakera {
namespace {

constexpr double latest_key = 3600;

std::string about_key(const KeyTrack& track, std::size_t index, std::string_view fault) {
  return joined({"Key ", std::to_string(index + 1), " of ", in_quotes(track.field), ": ", fault});
}

Type type_of(const Json& value) {
  if (value.is_array()) {
    return value.size() == 2 ? Type::Vec2 : Type::Vec3;
  }
  return value.is_string() && value.get_ref<const std::string&>().starts_with('#') ? Type::Color : Type::Number;
}

void read_easing(const Json& json, TrackKey& key, std::string& error) {
  if (json.is_string() && json.get_ref<const std::string&>() == hold_name) {
    key.easing = Easing::Hold;
    return;
  }
  const Parameter named{.choices = easing_names, .type = Type::Choice};
  const Parameter curve{.low = -2, .high = 3, .type = Type::Curve};
  const auto value = read_value(json.is_array() ? curve : named, json, error);
  if (value && json.is_array()) {
    key.easing = Easing::Custom;
    key.curve = std::get<Curve>(*value);
  } else if (value) {
    assign(named, *value, &key.easing);
    if (key.easing == Easing::Custom) {
      error = "For a custom easing, give its curve in place of the name.";
    }
  }
}

/// Returns what is wrong with the row, or nothing.
std::string add_key(const Json& json, KeyTrack& track) {
  const auto* row = json.get_ptr<const Json::array_t*>();
  if (row == nullptr || row->size() < 2 || row->size() > 3 || !row->front().is_number()) {
    return "It must be [seconds, value] or [seconds, value, easing], with finite numbers.";
  }
  track.type = track.keys.empty() ? type_of((*row)[1]) : track.type;
  TrackKey key{row->front().get<double>()};
  std::string error;
  if (const auto value = read_value({.type = track.type}, (*row)[1], error)) {
    key.value = key_numbers(*value);
  }
  if (error.empty() && row->size() == 3) {
    read_easing(row->back(), key, error);
  }
  track.keys.push_back(std::move(key));
  return error;
}

} // namespace

std::optional<Value> read_key_tracks(const Json& json, std::string& error) {
  if (!json.is_array() || json.size() > limits::list_length) {
    return std::nullopt;
  }
  KeyTracks tracks;
  for (const Json& entry : json.get_ref<const Json::array_t&>()) {
    if (!entry.is_object()) {
      return std::nullopt;
    }
    KeyTrack& track = tracks.emplace_back();
    const Json::array_t* rows = nullptr;
    for (const auto& [name, value] : entry.get_ref<const Json::object_t&>()) {
      if (name == "keys" && value.is_array()) {
        rows = value.get_ptr<const Json::array_t*>();
      } else if ((name == "field" || name == "after") && value.is_string()) {
        (name == "field" ? track.field : track.after) = value.get_ref<const std::string&>();
      } else {
        return std::nullopt;
      }
    }
    for (std::size_t index = 0; rows != nullptr && index < rows->size(); ++index) {
      if (const std::string fault = add_key((*rows)[index], track); !fault.empty()) {
        error = about_key(track, index, fault);
        return std::nullopt;
      }
    }
  }
  return tracks;
}

std::string fault_in(const KeyTrack& track) {
  if (track.keys.empty() || track.keys.size() > limits::keys) {
    return joined({in_quotes(track.field), " must have from 1 to 10,000 keys."});
  }
  for (std::size_t index = 0; index < track.keys.size(); ++index) {
    const double time = track.keys[index].time;
    if (!(std::abs(time) <= latest_key)) {
      return about_key(track, index, "Its time must be from -3600 to 3600 seconds.");
    }
    if (index > 0 && time < track.keys[index - 1].time) {
      return about_key(track, index, "It is earlier than the key before it. Keys must be in order of time.");
    }
  }
  return {};
}

std::string fault_in(const KeyTrack& track, const Kind& kind) {
  const Parameter* parameter = kind.find(track.field);
  if (parameter == nullptr) {
    return joined(
        {"There is no field ", in_quotes(track.field), " to key.", suggestion(track.field, kind.parameter_names())});
  }
  if (!parameter->is_keyable) {
    return joined({in_quotes(track.field), " cannot have keys, because it is ",
                   parameter->is_baked ? "baked into the shards' motion." : "not read again in each frame."});
  }
  if (parameter->type != track.type) {
    return about_key(track, 0, "Its value must have the same form as the field's own.");
  }
  for (std::size_t index = 0; index < track.keys.size(); ++index) {
    if (const std::string fault = fault_in(*parameter, key_value(track.type, track.keys[index].value));
        !fault.empty()) {
      return about_key(track, index, fault);
    }
  }
  return {};
}

Value key_value(Type type, glm::vec4 numbers) {
  switch (type) {
  case Type::Vec2:
    return vec2(numbers);
  case Type::Vec3:
    return vec3(numbers);
  case Type::Color:
    return Color{numbers.r, numbers.g, numbers.b, numbers.a};
  default:
    return widened(numbers.x);
  }
}

glm::vec4 key_numbers(const Value& value) {
  if (const auto* color = std::get_if<Color>(&value)) {
    return {color->r, color->g, color->b, color->a};
  }
  if (const auto* triple = std::get_if<vec3>(&value)) {
    return {*triple, 0};
  }
  const auto* pair = std::get_if<vec2>(&value);
  return pair != nullptr ? glm::vec4(*pair, 0, 0) : glm::vec4(std::get<double>(value), 0, 0, 0);
}

} // namespace kakera
