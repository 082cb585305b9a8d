#pragma once

#include "document/edits.hpp"

#include <algorithm>
#include <authoring/nodes.hpp>
#include <random>

namespace kakera::document {

/// A legal value that is seldom the default.
inline Value any_value(const Parameter& parameter, const Value& now, std::mt19937& random) {
  const auto number = [&] {
    return std::clamp<float>(static_cast<float>(random() % 3000) / 997, parameter.low * 1.001 + 0.001, parameter.high);
  };
  const auto choices = split(parameter.choices, '|');
  const Color color = rgba(random());
  const float first = number();
  switch (parameter.type) {
  case Type::Bool:
    return !std::get<bool>(now);
  case Type::Whole:
    return std::ceil(double{first});
  case Type::Number:
    return authoring::widened(first);
  case Type::Choice:
    return std::string(choices[random() % choices.size()]);
  case Type::Text:
    return parameter.role == Role::None ? Value("\"欠片\" \\ <b>\n" + std::to_string(random())) : now;
  case Type::Vec2:
    return vec2(first, number());
  case Type::Vec3:
    return vec3(first, number(), number());
  case Type::Color:
    return color;
  case Type::Range:
    return Range{first, std::max(first, number())};
  case Type::Curve:
    return Curve{{{0, first, 0, 1.5F}, {0.3F, number(), -2, 0.1F}, {1, number()}}};
  case Type::Gradient:
    return Gradient{{{0, color}, {0.7F, rgba(random())}}};
  case Type::Points:
    return Points{{0.1F, 0.9F}, {0.3F, 0.7F}};
  case Type::Keys:
    return Keys{{0, {first, 0, 1}}, {0.7F, {0, number(), 1}}};
  case Type::Spots:
    return Spots{{0.1F, 0.9F, 0.5F, 0.2F}};
  case Type::KeyTracks:
  case Type::Bytes:
    break;
  }
  return now;
}

/// Throws Error when the edit is refused.
inline void edit_at_random(Scene& scene, std::mt19937& random) {
  Address address;
  while (!find(scene, address)->children.empty() && random() % 5 != 0) {
    address.push_back(random() % find(scene, address)->children.size());
  }
  const Node& node = *find(scene, address);
  const auto kinds = addable_kinds(scene, address);
  const auto names = kind_of(node).parameter_names();
  const std::string_view name = names[random() % names.size()];
  const auto choice = random() % 9;
  if (choice < 2 && !kinds.empty()) {
    add_new(scene, address, kinds[random() % kinds.size()]->name);
  } else if (choice == 2) {
    duplicate(scene, address);
  } else if (choice == 3) {
    remove(scene, address);
  } else if (choice == 4) {
    rename(scene, address, "name " + std::to_string(random() % 20));
  } else if (choice == 5) {
    reorder(scene, address, static_cast<int>(random() % 5) - 2);
  } else {
    set_value(scene, address, *kind_of(node).find(name),
              any_value(*kind_of(node).find(name), *node.find(name), random));
  }
}

} // namespace kakera::document
