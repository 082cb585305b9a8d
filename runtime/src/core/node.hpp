#pragma once

#include "core/parameter.hpp"

#include <map>
#include <utility>

namespace kakera {

/// A scene or a preset is a tree of these: the root, actors, effects, anchors and so on.
struct Node {
  std::string kind;
  std::string name;
  std::map<std::string, Value, std::less<>> values;
  std::vector<Node> children;                 ///< Those of one list are together, in the order of Kind::children.
  std::map<std::string, std::string> unknown; ///< Fields that this version does not know, as JSON text.

  const Value* find(std::string_view parameter) const;
  /// Empty when the node has no such text.
  const std::string& text(std::string_view parameter) const;
  /// The first child of that kind, or null.
  const Node* child(std::string_view child_kind) const;

  bool operator==(const Node&) const = default;
};

/// Where the nodes of a kind stand in their parent's JSON object.
struct List {
  std::string_view key;
  bool tagged = false; ///< It mixes kinds, so each node says its "kind".
  bool single = false; ///< One object with no name, not an array.
};

inline constexpr List actor_list{"actors", true};
inline constexpr List effect_list{"effects", true};

struct Kind {
  std::string_view name;
  std::string_view label;
  std::string_view help;
  List list;
  std::vector<Table> tables;
  std::vector<std::string_view> children; ///< The kinds that it may hold.
  std::string_view cues;                  ///< An effect's moments besides "start" and "end", as "a|b".
  bool once = false;                      ///< A parent holds at most one.

  const Parameter* find(std::string_view parameter) const;
  /// The parameter must be one of this kind's own.
  const Table& table_of(const Parameter& parameter) const;
  std::vector<std::string_view> parameter_names() const;
};

inline constexpr int format_version = 1;

/// What one file format may hold.
struct Grammar {
  std::string_view format;
  std::vector<Kind> kinds; ///< The root's first.

  /// The kind must be one of this grammar's.
  const Kind& operator[](std::string_view kind) const;
  /// The JSON pointer from `parent` to one of its children, such as "/actors/2".
  std::string pointer(const Node& parent, const Node& child) const;
  /// The children of `parent` that stand in a list.
  std::vector<const Node*> members(const Node& parent, const List& list) const;
};

void assign(const Table& table, const Node& node, void* settings);

/// The node's values as the struct that declares them, with defaults for those that it lacks.
template <class Settings>
Settings settings_of(const Node& node) {
  Settings settings;
  assign(Settings::table(), node, &settings);
  return settings;
}

} // namespace kakera
