#include "workspace/keys.hpp"

#include "document/edits.hpp"
#include "stage/script.hpp"

#include <algorithm>

namespace kakera::workspace {
namespace {

bool is_at(const Key& key, double time) { return std::abs(key.time - time) < 2e-3; }

vec3 padded(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) {
    return {*number, 0, 0};
  }
  const auto* pair = std::get_if<vec2>(&value);
  return pair != nullptr ? vec3(*pair, 0) : std::get<vec3>(value);
}

Value shaped_like(const Value& model, const vec3& value) {
  if (std::holds_alternative<double>(model)) {
    return static_cast<double>(value.x);
  }
  return std::holds_alternative<vec2>(model) ? Value(vec2(value)) : Value(value);
}

} // namespace

std::string keys_name(std::string_view parameter) { return std::string(parameter) + "_keys"; }

const Keys* keys_of(const Node& node, std::string_view parameter) {
  return std::get_if<Keys>(node.find(keys_name(parameter)));
}

bool has_key_at(const Keys& keys, double time) {
  return std::ranges::any_of(keys, [&](const Key& key) { return is_at(key, time); });
}

Value value_at(const Node& node, std::string_view parameter, double time) {
  const Value& own = *node.find(parameter);
  const Keys* keys = keys_of(node, parameter);
  return keys == nullptr || keys->empty() ? own : shaped_like(own, stage::keyed(*keys, {}, time));
}

void set_key(document::Scene& scene, const document::Address& address, std::string_view parameter, double time,
             const Value& value) {
  Keys keys = *keys_of(*document::find(scene, address), parameter);
  std::erase_if(keys, [&](const Key& key) { return is_at(key, time); });
  const Key key{static_cast<float>(time), padded(value)};
  keys.insert(std::ranges::upper_bound(keys, key.time, {}, &Key::time), key);
  document::set_value(scene, address, keys_name(parameter), keys);
}

void remove_key(document::Scene& scene, const document::Address& address, std::string_view parameter, double time) {
  const Node& node = *document::find(scene, address);
  const Value shown = value_at(node, parameter, time);
  Keys keys = *keys_of(node, parameter);
  std::erase_if(keys, [&](const Key& key) { return is_at(key, time); });
  document::set_value(scene, address, keys_name(parameter), keys);
  if (keys.empty()) {
    document::set_value(scene, address, parameter, shown);
  }
}

} // namespace kakera::workspace
