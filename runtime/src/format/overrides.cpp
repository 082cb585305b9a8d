#include "format/overrides.hpp"

#include "format/grammar.hpp"
#include "foundation/messages.hpp"
#include "schema/json.hpp"
#include "schema/read_value.hpp"
#include "schema/write_value.hpp"

#include <algorithm>

namespace kakera {
namespace {

Node* find_named(std::span<Node> nodes, std::string_view name) {
  const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.name == name; });
  return found == nodes.end() ? nullptr : &*found;
}

Node* node_named(std::span<const std::string_view> parts, std::span<Node> actors) {
  Node* node = parts.size() == 2 || parts.size() == 3 ? find_named(actors, parts[0]) : nullptr;
  return node != nullptr && parts.size() == 3 ? find_named(node->children, parts[1]) : node;
}

std::string json_number(double number) { return Json(number).dump(); }

std::string text_of(const Node& node, const Table& table, const Parameter& parameter) {
  const Value* given = node.find(parameter.name);
  return write_value(given != nullptr ? *given : value_in(parameter, table.defaults), json_number);
}

/// The present value of what the override names, if baked motion plays and was simulated with it. Otherwise it is
/// empty.
std::string baked_value(const Override& change, std::span<Node> actors) {
  const auto parts = split(change.name, '.');
  const Node* node = node_named(parts, actors);
  if (node == nullptr || node->text("motion") != "baked") {
    return "";
  }
  const Kind& kind = game_grammar()[node->kind];
  const Parameter* parameter = kind.find(parts.back());
  return parameter != nullptr && parameter->is_baked ? text_of(*node, kind.table_of(*parameter), *parameter) : "";
}

/// Returns why it cannot be done, or nothing.
std::string override_in(const Override& change, std::span<Node> actors) {
  const auto parts = split(change.name, '.');
  Node* node = node_named(parts, actors);
  if (node == nullptr) {
    return "There is no such actor or effect. Write actor.parameter or actor.effect.parameter.";
  }
  const Kind& kind = game_grammar()[node->kind];
  const Parameter* parameter = kind.find(parts.back());
  if (parameter == nullptr) {
    return "There is no such parameter." + suggestion(parts.back(), kind.parameter_names());
  }
  if (parameter->is_fixed) {
    return "It is fixed when the preset is exported.";
  }
  if (const auto* tracks = std::get_if<KeyTracks>(node->find("keys"));
      tracks != nullptr &&
      std::any_of(tracks->begin(), tracks->end(), [&](auto& each) { return each.field == parts.back(); })) {
    return "It has keys, which set its value.";
  }
  std::string error;
  if (auto value = parse_value(*parameter, change.value, error)) {
    node->values.insert_or_assign(parameter->name, std::move(*value));
  }
  return error;
}

void list_parameters(const Node& node, const std::string& path, std::vector<OverridableParameter>& found) {
  // The types that a game can meet are the first of the inner ones, in the same order.
  static_assert(static_cast<int>(ParameterType::Gradient) == static_cast<int>(Type::Gradient));
  for (const Table& table : game_grammar()[node.kind].tables) {
    for (const Parameter& parameter : table.parameters) {
      if (parameter.is_fixed) {
        continue;
      }
      const auto choices = split(parameter.choices, '|');
      found.push_back({joined({path, ".", parameter.name}),
                       static_cast<ParameterType>(parameter.type),
                       parameter.low,
                       parameter.high,
                       {choices.begin(), choices.end()},
                       text_of(node, table, parameter)});
    }
  }
  for (const Node& effect : node.children) {
    list_parameters(effect, joined({path, ".", effect.name}), found);
  }
}

} // namespace

void apply_overrides(std::span<const Override> overrides, std::span<Node> actors, std::vector<Diagnostic>& refusals) {
  std::vector<std::string> as_baked;
  as_baked.reserve(overrides.size());
  for (const Override& change : overrides) {
    as_baked.push_back(baked_value(change, actors));
  }
  for (const Override& change : overrides) {
    if (const std::string fault = override_in(change, actors); !fault.empty()) {
      refusals.push_back(
          {Severity::Error, "", joined({"The override ", in_quotes(change.name), " is refused. ", fault})});
    }
  }
  // This comes after all of them, since any may have changed the motion.
  for (std::size_t index = 0; index < overrides.size(); ++index) {
    if (const std::string now = baked_value(overrides[index], actors);
        !now.empty() && !as_baked[index].empty() && now != as_baked[index]) {
      refusals.push_back({Severity::Warning, "",
                          joined({"The override ", in_quotes(overrides[index].name),
                                  " does not change baked motion. Override the motion with \"ballistic\" too, or "
                                  "export the preset with that value."})});
    }
  }
}

std::vector<OverridableParameter> overridable_parameters(std::span<const Node> actors) {
  std::vector<OverridableParameter> found;
  for (const Node& actor : actors) {
    list_parameters(actor, actor.name, found);
  }
  return found;
}

} // namespace kakera
