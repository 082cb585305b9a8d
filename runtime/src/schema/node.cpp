#include "schema/node.hpp"

#include <algorithm>
#include <cassert>

namespace kakera {

const Value* Node::find(std::string_view parameter) const {
  const auto found = values.find(parameter);
  return found == values.end() ? nullptr : &found->second;
}

const std::string& Node::text(std::string_view parameter) const {
  static const std::string none;
  const auto* found = std::get_if<std::string>(find(parameter));
  return found != nullptr ? *found : none;
}

const Node* Node::child(std::string_view child_kind) const {
  const auto found =
      std::find_if(children.begin(), children.end(), [&](const Node& n) { return n.kind == child_kind; });
  return found == children.end() ? nullptr : &*found;
}

const Parameter* Kind::find(std::string_view parameter) const {
  for (const Table& table : tables) {
    if (const Parameter* found = table.find(parameter)) {
      return found;
    }
  }
  return nullptr;
}

const Table& Kind::table_of(const Parameter& parameter) const {
  return *std::find_if(tables.begin(), tables.end(), [&](const Table& table) {
    return std::any_of(table.parameters.begin(), table.parameters.end(),
                       [&](auto& each) { return &each == &parameter; });
  });
}

std::vector<std::string_view> Kind::parameter_names() const {
  std::vector<std::string_view> names;
  for (const Table& table : tables) {
    for (const Parameter& each : table.parameters) {
      names.emplace_back(each.name);
    }
  }
  return names;
}

const Kind& Grammar::operator[](std::string_view kind) const {
  const auto found = std::find_if(kinds.begin(), kinds.end(), [&](const Kind& each) { return each.name == kind; });
  assert(found != kinds.end());
  return *found;
}

std::vector<const Node*> Grammar::members(const Node& parent, const List& list) const {
  std::vector<const Node*> found;
  for (const Node& child : parent.children) {
    if ((*this)[child.kind].list.key == list.key) {
      found.push_back(&child);
    }
  }
  return found;
}

std::string Grammar::pointer(const Node& parent, const Node& child) const {
  const List& list = (*this)[child.kind].list;
  const auto siblings = members(parent, list);
  const auto index = std::find(siblings.begin(), siblings.end(), &child) - siblings.begin();
  return "/" + std::string(list.key) + (list.single ? "" : "/" + std::to_string(index));
}

void assign(const Table& table, const Node& node, void* settings) {
  for (const Parameter& parameter : table.parameters) {
    if (const Value* value = node.find(parameter.name)) {
      assign(parameter, *value, settings);
    }
  }
}

} // namespace kakera
