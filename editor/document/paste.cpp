#include "document/paste.hpp"

#include "authoring/grammar.hpp"
#include "authoring/messages.hpp"
#include "document/edits.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::document {
namespace {

bool has(const Scene& scene, Role role, const std::string& name) {
  return std::ranges::count(candidates(scene, {}, role), name) > 0;
}

bool breaks(const Node& actor) { return actor.kind == kinds::model && actor.child(kinds::glass_explode) != nullptr; }

const Node* find_by_name(const Scene& scene, std::string_view name) {
  const auto address = find_named(scene, name);
  return address && !name.empty() ? find(scene, *address) : nullptr;
}

class Paster {
public:
  Paster(Scene& scene, const Scene& origin) : scene_(scene), origin_(origin) {}

  Address paste_actor(Node actor) {
    if (actor.kind == kinds::debris) {
      find_source(actor);
    }
    if (const std::string parent = get(actor, &AttachSettings::parent);
        !parent.empty() && !has(scene_, Role::Actor, parent)) {
      notes.push_back(
          joined({in_quotes(actor.name), " has no parent now, since ", in_quotes(parent), " is not here."}));
      set(actor, &AttachSettings::parent, "");
    }
    bring_places(actor);
    const std::string old_name = actor.name;
    Address address = add(scene_, {}, std::move(actor));
    Node& added = *find(scene_, address);
    renamed_[old_name] = added.name;
    for (std::size_t index = 0; index < added.children.size(); ++index) {
      mend_cue({address[0], index});
    }
    return address;
  }

  Address paste_child(Address parent, Node node) {
    // A new point or anchor comes after the actors, so `parent` stays right.
    bring_places(node);
    const Node& holder = *find(scene_, parent);
    const auto rival = std::ranges::find(holder.children, node.kind, &Node::kind);
    if (is_effect(node) && kind_of(node).once && rival != holder.children.end()) {
      notes.push_back(
          joined({"It replaces ", in_quotes(rival->name), ", since ", in_quotes(holder.name), " can have only one."}));
      // Other effects' cues go by this name.
      node.name = rival->name;
      remove(scene_, {parent[0], static_cast<std::size_t>(rival - holder.children.begin())});
    }
    Address address = add(scene_, parent, std::move(node));
    mend_cue(address);
    return address;
  }

  std::vector<std::string> notes;

private:
  /// Copies the points and anchors that the node names and this scene lacks, as they were set up.
  void bring_places(const Node& node) {
    for (const Role role : {Role::Point, Role::Anchor}) {
      const bool is_point = role == Role::Point;
      each_name(kind_of(node), node, role, [&](const Parameter& /*parameter*/, const std::string& name) {
        for (const Node& place : (is_point ? stage_of(origin_) : origin_).children) {
          if (place.kind == (is_point ? kinds::point : kinds::anchor) && place.name == name &&
              !has(scene_, role, name)) {
            add(scene_, is_point ? stage_address(scene_) : Address(), place);
          }
        }
      });
    }
    for (const Node& child : node.children) {
      bring_places(child);
    }
  }

  /// Debris takes the shards of a model that breaks here or, if none does, brings its own model.
  void find_source(Node& debris) {
    const std::string wanted = get(debris, &DebrisSettings::source);
    if (const Node* same = find_by_name(scene_, wanted); same != nullptr && breaks(*same)) {
      return;
    }
    const Node* own = find_by_name(origin_, wanted);
    std::string source;
    if (const auto other = std::ranges::find_if(scene_.children, breaks); other != scene_.children.end()) {
      source = other->name;
      notes.push_back(joined({in_quotes(debris.name), " takes the shards of ", in_quotes(source), " now."}));
    } else if (own != nullptr && breaks(*own)) {
      source = find(scene_, paste_actor(*own))->name;
      notes.push_back(joined({"Nothing here breaks, so ", in_quotes(source), " came with it."}));
    } else {
      throw Error("Debris takes the shards of a model. Add a glass explode to a model first.");
    }
    set(debris, &DebrisSettings::source, renamed_[wanted] = source);
  }

  /// Finds the same moment of an effect of the same kind: on the actor that stands for the old one, on the effect's
  /// own actor, or else anywhere.
  std::string cue_like(const std::string& cue, const Address& address) const {
    const std::string old_actor = cue.substr(0, cue.find('.'));
    const std::string moment = cue.substr(std::min(cue.rfind('.'), cue.size()));
    const auto stand_in = renamed_.find(old_actor);
    const std::string actor = stand_in != renamed_.end() ? stand_in->second : old_actor;
    const std::vector<std::string> cues = candidates(scene_, address, Role::Cue);
    if (std::string same = actor + cue.substr(old_actor.size()); std::ranges::count(cues, same) > 0) {
      return same;
    }
    const auto effect_of = [](const Scene& scene, const std::string& name) {
      return find_by_name(scene, name.substr(0, name.rfind('.')));
    };
    const Node* old_effect = effect_of(origin_, cue);
    for (const std::string& prefix : {actor + ".", scene_.children[address[0]].name + ".", std::string()}) {
      for (const std::string& other : cues) {
        const Node* effect = effect_of(scene_, other);
        // An effect that itself waits for a cue might be waiting for this one.
        if (old_effect != nullptr && effect != nullptr && effect->kind == old_effect->kind &&
            get(*effect, &Timing::after).empty() && other.starts_with(prefix) && other.ends_with(moment)) {
          return other;
        }
      }
    }
    return {};
  }

  void mend_cue(const Address& address) {
    Node& effect = *find(scene_, address);
    const std::string cue = is_effect(effect) ? get(effect, &Timing::after) : "";
    if (cue.empty()) {
      return;
    }
    const std::string found = cue_like(cue, address);
    set(effect, &Timing::after, found);
    const auto stand_in = renamed_.find(cue.substr(0, cue.find('.')));
    const bool follows_its_actor = stand_in != renamed_.end() && found.starts_with(stand_in->second + ".");
    if (found != cue && !follows_its_actor) {
      notes.push_back(joined({in_quotes(effect.name), " starts ", found.empty() ? "from the beginning" : "after ",
                              found, " now, since the cue ", cue, " is not here."}));
    }
  }

  Scene& scene_;
  const Scene& origin_;
  std::map<std::string, std::string> renamed_; ///< The actors here that stand for those of the origin.
};

} // namespace

Pasted paste(Scene& scene, const Address& parent, Node node, const Scene& origin) {
  Paster paster(scene, origin);
  Address address = is_actor(node) ? paster.paste_actor(std::move(node)) : paster.paste_child(parent, std::move(node));
  return {std::move(address), std::move(paster.notes)};
}

} // namespace kakera::document
