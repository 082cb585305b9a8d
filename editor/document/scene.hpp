#pragma once

#include "authoring/fields.hpp"
#include "document/kinds.hpp"
#include "document/settings.hpp"

#include <filesystem>
#include <optional>

namespace kakera::document {

/// The root of a tree that follows scene_grammar, with every value present. Its children are actors (kinds model,
/// sprite, sheet, screen and debris), anchors and one stage. An actor holds effects, and a model materials and
/// parts too. The stage holds points and props. Asset paths are absolute, or "sample:NAME" for our own.
using Scene = Node;

const Grammar& scene_grammar();
/// What a preset's "preview" holds: all of a scene that the preset itself does not.
const Grammar& preview_grammar();
inline const Kind& kind_of(const Node& node) { return scene_grammar()[node.kind]; }

/// A scene that holds only its stage.
Scene empty_scene();

/// The indices that lead from the root to a node. The empty address is the root.
using Address = std::vector<std::size_t>;

/// Returns null when there is no such node.
const Node* find(const Scene& scene, const Address& address);
Node* find(Scene& scene, const Address& address);

/// Finds an actor or an effect by a name of the form "actor" or "actor.effect".
std::optional<Address> find_named(const Scene& scene, std::string_view name);
Address stage_address(const Scene& scene);
inline const Node& stage_of(const Scene& scene) { return *scene.child(kinds::stage); }

/// Whether the parameter is one of the node's kind.
inline bool declares(const Node& node, const Parameter& parameter) {
  return kind_of(node).find(parameter.name) == &parameter;
}
/// This is for code that walks a kind's tables. The parameter must be one of the node's kind.
inline const Value& value_of(const Node& node, const Parameter& parameter) { return node.values.at(parameter.name); }

struct Field {
  Address address;
  std::string parameter; ///< It is empty for the node as a whole.
};

/// What a diagnostic's JSON pointer leads to, or the nearest node above it.
Field locate(const Scene& scene, std::string_view pointer);
std::string pointer_to(const Scene& scene, const Address& address);

inline bool is_actor(const Node& node) { return kind_of(node).list.key == actor_list.key; }
inline bool is_effect(const Node& node) { return kind_of(node).list.key == effect_list.key; }
/// Whether the node stands for a material or a part of a model's file, and so takes its name from there.
inline bool is_from_model_file(const Node& node) { return node.kind == kinds::material || node.kind == kinds::part; }
inline bool is_asset(Role role) {
  return role == Role::Image || role == Role::Model || role == Role::Folder || role == Role::Sound;
}

/// Whether the parameter only stands in for something of the game's, so that no preset carries it there.
bool is_preview_only(const Node& node, const Parameter& parameter);

/// Calls `visit(node, parameter, value)` for every value in the tree.
template <class Visit>
void each_value(const Grammar& grammar, Node& node, const Visit& visit) {
  const Kind& kind = grammar[node.kind];
  for (auto& [name, value] : node.values) {
    if (const Parameter* parameter = kind.find(name)) {
      visit(node, *parameter, value);
    }
  }
  for (Node& child : node.children) {
    each_value(grammar, child, visit);
  }
}

/// A copy with only the nodes and values that another grammar holds.
Node restricted(const Node& node, const Grammar& grammar);

/// The value of an asset parameter that stands for a file.
std::string asset_value(const std::filesystem::path& file);
/// The file that an asset parameter's value stands for.
std::filesystem::path asset_file(const std::string& value);

} // namespace kakera::document
