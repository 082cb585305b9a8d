#include "core/wording.hpp"
#include "format/grammar.hpp"
#include "format/values.hpp"
#include "player/state.hpp"

#include <algorithm>

namespace kakera {
namespace {

Node* find_named(std::span<Node> nodes, std::string_view name) {
  const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.name == name; });
  return found == nodes.end() ? nullptr : &*found;
}

/// Returns why it cannot be done, or nothing.
std::string override_in(const Override& change, std::span<Node> actors) {
  const auto parts = split(change.name, '.');
  Node* node = parts.size() == 2 || parts.size() == 3 ? find_named(actors, parts[0]) : nullptr;
  node = node != nullptr && parts.size() == 3 ? find_named(node->children, parts[1]) : node;
  if (node == nullptr) {
    return "There is no such actor or effect. Write actor.parameter or actor.effect.parameter.";
  }
  const Kind& kind = preset_grammar()[node->kind];
  const Parameter* parameter = kind.find(parts.back());
  if (parameter == nullptr) {
    return "There is no such parameter." + suggestion(parts.back(), kind.parameter_names());
  }
  if (parameter->is_fixed) {
    return "It is fixed when the preset is exported.";
  }
  std::string error;
  if (auto value = parse_value(*parameter, change.value, error)) {
    node->values.insert_or_assign(parameter->name, std::move(*value));
  }
  return error;
}

Options checked(const Options& options, const Assets& assets, std::vector<Diagnostic>& refusals) {
  Options usable{options.seed, options.aspect, options.reduced_motion};
  if (!(options.aspect > 1e-3F && options.aspect < 1e3F)) {
    usable.aspect = Options().aspect;
    refusals.push_back({Severity::Error, "", "The aspect must be from 0.001 to 1,000, so 16:9 is used."});
  }
  if (!is_usable(options.conventions)) {
    refusals.push_back({Severity::Error, "",
                        "The axes are unknown, or the units to a metre are not from 0.0001 to 10,000, so Kakera's own "
                        "conventions are used."});
  }
  const Passage in = Passage::from_game(options.conventions);
  for (const SuppliedShards& supplied : options.shards) {
    const char* fault = !index_in(assets.actor_names, supplied.actor) ? "There is no such actor."
                        : supplied.shards                             ? fault_in(*supplied.shards)
                                                                      : "They are null.";
    if (fault == nullptr) {
      usable.shards.push_back({supplied.actor, in.changes_nothing()
                                                   ? supplied.shards
                                                   : std::make_shared<Shards>(in.shards(*supplied.shards))});
    } else {
      refusals.push_back(
          {Severity::Error, "", joined({"The shards for ", in_quotes(supplied.actor), " are refused. ", fault})});
    }
  }
  return usable;
}

} // namespace

Cast make_cast(const Preset::Data& preset, const Options& options, Needs& needs, std::vector<Diagnostic>& refusals) {
  std::vector<Node> changed = options.overrides.empty() ? std::vector<Node>() : preset.actors;
  for (const Override& change : options.overrides) {
    if (const std::string fault = override_in(change, changed); !fault.empty()) {
      refusals.push_back(
          {Severity::Error, "", joined({"The override ", in_quotes(change.name), " is refused. ", fault})});
    }
  }
  const std::vector<Node>& nodes = options.overrides.empty() ? preset.actors : changed;
  const Options usable = checked(options, preset.assets, refusals);
  Workshop workshop{preset.assets, usable, options.seed.value_or(preset.settings.seed), needs};

  Cast cast(nodes.size());
  const auto named = [&](const Node& node, const char* parameter) {
    const auto index = index_in(preset.assets.actor_names, node.text(parameter));
    return index ? cast[*index].get() : nullptr;
  };
  for (const bool debris : {false, true}) {
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
      if ((nodes[index].kind == "debris") == debris) {
        cast[index] = std::make_unique<Actor>(nodes[index], index, named(nodes[index], "source"), workshop);
      }
    }
  }
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    cast[index]->parent = named(nodes[index], "parent");
  }
  return cast;
}

} // namespace kakera
