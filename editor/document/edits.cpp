#include "document/edits.hpp"

#include "document/settings.hpp"

#include "authoring/grammar.hpp"
#include "authoring/limits.hpp"
#include "authoring/messages.hpp"
#include "authoring/reader.hpp"
#include "document/common_fields.hpp"
#include "document/made_of.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::document {
namespace {

Node& existing(Scene& scene, const Address& address) {
  Node* node = find(scene, address);
  if (node == nullptr) {
    throw Error("That is no longer in the scene.");
  }
  return *node;
}

Address parent_of(Address address) {
  address.pop_back();
  return address;
}

/// The node at `address`, which must not be the scene itself or its stage.
Node& removable(Scene& scene, const Address& address) {
  Node& node = existing(scene, address);
  if (address.empty() || kind_of(node).list.single) {
    throw Error("A scene always has its one " + node.kind + ".");
  }
  return node;
}

bool is_taken(const Node& parent, const List& list, std::string_view name) {
  return std::ranges::any_of(scene_grammar().members(parent, list),
                             [&](const Node* node) { return node->name == name; });
}

std::string free_name(const Node& parent, const List& list, std::string name) {
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  for (int number = 2; is_taken(parent, list, name); ++number) {
    name = stem + std::to_string(number);
  }
  return name;
}

/// Where a kind's list begins among the kinds that a parent may hold.
std::ptrdiff_t list_rank(const Node& parent, const Node& child) {
  const auto& allowed = kind_of(parent).children;
  return std::ranges::find_if(allowed,
                              [&](auto kind) { return scene_grammar()[kind].list.key == kind_of(child).list.key; }) -
         allowed.begin();
}

Address insert(Scene& scene, Address parent_address, Node node) {
  Node& parent = existing(scene, parent_address);
  const Kind& kind = kind_of(node);
  const auto addable = addable_kinds(scene, parent_address);
  if (std::ranges::find(addable, &kind) == addable.end()) {
    throw Error(joined({"This ", parent.kind, " cannot take ", parent.child(node.kind) != nullptr ? "another " : "a ",
                        kind.label, "."}));
  }
  node.name = free_name(parent, kind.list, fault_in_name(kind.list, node.name).empty() ? node.name : node.kind);
  const auto later =
      std::ranges::find_if(parent.children, [&](auto& n) { return list_rank(parent, n) > list_rank(parent, node); });
  parent_address.push_back(later - parent.children.begin());
  parent.children.insert(later, std::move(node));
  return parent_address;
}

void add_missing_places(Scene& scene, const Node& node) {
  for (const Role role : {Role::Point, Role::Anchor}) {
    each_name(kind_of(node), node, role, [&](const Parameter& /*parameter*/, const std::string& name) {
      const Address parent = role == Role::Point ? stage_address(scene) : Address();
      const std::string_view kind = role == Role::Point ? kinds::point : kinds::anchor;
      if (!name.empty() && !is_taken(*find(scene, parent), scene_grammar()[kind].list, name)) {
        insert(scene, parent, authoring::make_node(scene_grammar(), kind, name));
      }
    });
  }
  for (const Node& child : node.children) {
    add_missing_places(scene, child);
  }
}

/// Renames an actor, or with a `scope` of "actor." one of its effects, in all the cues and events under `root`.
void rename_in_cues(Node& root, const std::string& scope, const std::string& before, const std::string& name) {
  const auto follow = [&](std::string& text) {
    if ((text + ".").starts_with(scope + before + ".")) {
      text.replace(scope.size(), before.size(), name);
    }
  };
  each_value(scene_grammar(), root, [&](Node& /*holder*/, const Parameter& parameter, Value& value) {
    if (auto* tracks = std::get_if<KeyTracks>(&value)) {
      std::ranges::for_each(*tracks, follow, &KeyTrack::after);
    } else if (parameter.role == Role::Cue || parameter.role == Role::Event ||
               describes(parameter, &RootSettings::main)) {
      follow(std::get<std::string>(value));
    }
  });
}

std::string first_or(const std::vector<std::string>& names, const std::string& otherwise) {
  return names.empty() ? otherwise : names.front();
}

/// A flight whose end has just become a point or an anchor gets one, so that it still plays.
void fill_flight_ends(Scene& scene, const Address& address) {
  Node& flight = *find(scene, address);
  for (const Role role : {Role::Point, Role::Anchor}) {
    each_name(kind_of(flight), flight, role, [&](const Parameter& parameter, const std::string& name) {
      if (name.empty()) {
        flight.values[parameter.name] = first_or(candidates(scene, address, role), "target");
      }
    });
  }
  add_missing_places(scene, Node(flight));
}

/// This is low enough for a path to stay in the picture, whatever the stage's size.
float default_arc_height(const Scene& scene) {
  const auto stage = settings_of<StageSettings>(stage_of(scene));
  return static_cast<float>(std::round(100.0 * glm::distance(stage.camera_position, stage.look_at)) / 1000);
}

void set_up_debris(Scene& scene, Node& debris) {
  const auto source = std::ranges::find_if(scene.children, [](auto& n) { return shard_effect(n) != nullptr; });
  if (source == scene.children.end()) {
    throw Error("Debris takes the shards of a model. Add a glass explode to a model first.");
  }
  set(debris, &DebrisSettings::source, source->name);
  Node flight = authoring::make_node(scene_grammar(), kinds::ui_flight, "flight");
  set(flight, &Timing::after, source->name + "." + shard_effect(*source)->name + ".start");
  set(flight, &Timing::start, 0.4);
  set(flight, &FlightSettings::hud_size, 56);
  set(flight, &FlightSettings::arc_height, default_arc_height(scene));
  set(flight, &FlightSettings::to_anchor, first_or(candidates(scene, {}, Role::Anchor), "target"));
  debris.children.push_back(std::move(flight));
}

/// Gives a new node values with which it shows something at once.
void set_up(Scene& scene, Node& node) {
  const vec3 on_floor(0, get(stage_of(scene), &StageSettings::floor_height), 0);
  const vec3 above_floor = on_floor + vec3(0, 0.6F, 0);
  if (node.kind == kinds::model) {
    set(node, &ModelFile::model, "sample:key.glb");
    set(node, &ImportSettings::pivot, Pivot::Base);
    set(node, &PlaceSettings::position, on_floor);
  } else if (node.kind == kinds::sprite) {
    set(node, &SpriteSettings::image, "sample:coin.png");
    set(node, &PlaceSettings::position, above_floor);
  } else if (node.kind == kinds::sheet) {
    set(node, &SheetSettings::image, "sample:stained-glass.png");
    set(node, &PlaceSettings::position, above_floor);
  } else if (node.kind == kinds::screen) {
    set(node, &ScreenSettings::image, "sample:meadow.jpg");
  } else if (node.kind == kinds::debris) {
    set(node, &SpriteSettings::image, "sample:coin.png");
    set_up_debris(scene, node);
  } else if (node.kind == kinds::sound || node.kind == kinds::take) {
    set(node, &TakeSettings::file, "sample:coin.wav");
  } else if (node.kind == kinds::anchor) {
    const auto count = static_cast<float>(candidates(scene, {}, Role::Anchor).size());
    set(node, &AnchorSettings::offset, get(node, &AnchorSettings::offset) + vec2(0, 110 * count));
  } else if (node.kind == kinds::ui_flight) {
    set(node, &FlightSettings::hud_size, 72);
    set(node, &FlightSettings::arc_height, default_arc_height(scene));
  }
}

} // namespace

std::vector<const Kind*> addable_kinds(const Scene& scene, const Address& parent) {
  std::vector<const Kind*> addable;
  const Node* node = find(scene, parent);
  for (const std::string_view name : node != nullptr ? kind_of(*node).children : std::vector<std::string_view>()) {
    const Kind& kind = scene_grammar()[name];
    if ((!kind.once || node->child(name) == nullptr) &&
        scene_grammar().members(*node, kind.list).size() < limits::list_length) {
      addable.push_back(&kind);
    }
  }
  return addable;
}

Address add(Scene& scene, const Address& parent, Node node) {
  const Node named = node;
  Address address = insert(scene, parent, std::move(node));
  add_missing_places(scene, named);
  if (named.kind == kinds::hit) {
    set(*find(scene, parent), &ExplodeSettings::breaks, Breaks::AtHits);
  }
  return address;
}

Address add_new(Scene& scene, const Address& parent, std::string_view kind) {
  // "glass_explode" is called "explode".
  const bool is_named_in_full = kind == kinds::camera_shake || kind == kinds::hit_stop;
  Node node = authoring::make_node(scene_grammar(), kind,
                                   std::string(is_named_in_full ? kind : kind.substr(kind.find('_') + 1)));
  set_up(scene, node);
  Address address = add(scene, parent, std::move(node));
  if (kind == kinds::ui_flight) {
    fill_flight_ends(scene, address);
  }
  return address;
}

Address duplicate(Scene& scene, const Address& address) {
  Node copy = removable(scene, address);
  const std::string old_name = copy.name;
  Address added = insert(scene, parent_of(address), std::move(copy));
  // Its effects follow each other's cues, and not the original's.
  if (Node& node = *find(scene, added); is_actor(node)) {
    rename_in_cues(node, "", old_name, node.name);
  }
  return added;
}

void remove(Scene& scene, const Address& address) {
  removable(scene, address);
  auto& siblings = find(scene, parent_of(address))->children;
  siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(address.back()));
}

void rename(Scene& scene, const Address& address, const std::string& name) {
  Node& node = removable(scene, address);
  const Node& parent = *find(scene, parent_of(address));
  if (const std::string fault = fault_in_name(kind_of(node).list, name); !fault.empty()) {
    throw Error(fault);
  }
  if (name != node.name && is_taken(parent, kind_of(node).list, name)) {
    throw Error("The name " + in_quotes(name) + " is already in use.");
  }
  const std::string before = std::exchange(node.name, name);
  const Role role = is_actor(node)               ? Role::Actor
                    : node.kind == kinds::point  ? Role::Point
                    : node.kind == kinds::anchor ? Role::Anchor
                                                 : Role::None;
  each_value(scene_grammar(), scene, [&](Node& /*holder*/, const Parameter& parameter, Value& value) {
    auto* text = std::get_if<std::string>(&value);
    if (role != Role::None && parameter.role == role && *text == before) {
      *text = name;
    }
  });
  if (is_actor(node) || is_effect(node)) {
    rename_in_cues(scene, is_effect(node) ? parent.name + "." : "", before, name);
  }
  for (Node& sibling : is_effect(node) ? find(scene, parent_of(address))->children : std::span<Node>()) {
    if (sibling.kind == kinds::sound && get(sibling, &SoundSettings::event) == before) {
      set(sibling, &SoundSettings::event, name);
    }
  }
}

Address reorder(Scene& scene, const Address& address, int steps) {
  const std::string_view list = kind_of(removable(scene, address)).list.key;
  auto& siblings = find(scene, parent_of(address))->children;
  Address moved = address;
  for (int left = std::abs(steps); left > 0; --left) {
    const std::size_t next = steps > 0 ? moved.back() + 1 : moved.back() - 1;
    if (next >= siblings.size() || kind_of(siblings[next]).list.key != list) {
      break;
    }
    std::swap(siblings[std::exchange(moved.back(), next)], siblings[next]);
  }
  return moved;
}

void set_value(Scene& scene, const Address& address, const Parameter& parameter, const Value& value) {
  Node& node = existing(scene, address);
  if (!declares(node, parameter) || value_of(node, parameter).index() != value.index()) {
    throw Error(joined({"This ", node.kind, " has no such value as ", in_quotes(parameter.name), "."}));
  }
  if (const std::string fault = fault_in(parameter, value); !fault.empty()) {
    throw Error(joined({parameter.presentation->label, ": ", fault}));
  }
  node.values[parameter.name] = value;
  if (describes(parameter, &FlightSettings::from) || describes(parameter, &FlightSettings::to)) {
    fill_flight_ends(scene, address);
  } else if (describes(parameter, &SubstanceSettings::made_of)) {
    apply_made_of(node);
  }
}

std::vector<std::string> candidates(const Scene& scene, const Address& address, Role role) {
  const Node* self = find(scene, address);
  std::vector<std::string> names;
  if (role == Role::Cue) {
    names = cue_names(scene_grammar(), scene);
    const std::string own = address.size() == 2 ? scene.children[address[0]].name + "." + self->name + "." : ".";
    std::erase_if(names, [&](const std::string& cue) { return cue.starts_with(own); });
    return names;
  }
  for (const Node& node : role == Role::Point ? scene.child(kinds::stage)->children : scene.children) {
    const bool fits = role == Role::Actor ? is_actor(node) && &node != self &&
                                                (self == nullptr || self->kind != kinds::debris ||
                                                 node.kind == kinds::model || node.kind == kinds::sprite)
                                          : node.kind == (role == Role::Point ? kinds::point : kinds::anchor);
    if (fits) {
      names.push_back(node.name);
    }
  }
  return names;
}

std::optional<Address> main_effect(const Scene& scene) {
  if (auto named = find_named(scene, get(scene, &RootSettings::main)); named && named->size() == 2) {
    return named;
  }
  for (std::size_t actor = 0; actor < scene.children.size(); ++actor) {
    if (const auto& children = scene.children[actor].children; !children.empty() && is_effect(children[0])) {
      return Address{actor, 0};
    }
  }
  return std::nullopt;
}

} // namespace kakera::document
