#include "document/paste.hpp"

#include "authoring/grammar.hpp"
#include "authoring/messages.hpp"
#include "document/common_fields.hpp"
#include "document/edits.hpp"
#include "platform/error.hpp"

#include <algorithm>
#include <set>

namespace kakera::document {
namespace {

bool has(const Scene& scene, Role role, const std::string& name) {
  return std::ranges::count(candidates(scene, {}, role), name) > 0;
}

bool breaks(const Node& actor) { return is_actor(actor) && shard_effect(actor) != nullptr; }

bool reacts(const Node& actor) { return !get(actor, &ReactionSettings::on).empty(); }

/// Whether `actor` has the effects that send the events of `original`.
bool sends_as(const Node& actor, const Node& original) {
  const auto is_matched = [&](const Node& effect) {
    const bool sends =
        effect.kind == kinds::ui_flight || effect.kind == kinds::event || (is_effect(effect) && kind_of(effect).once);
    return !sends || std::ranges::any_of(actor.children, [&](const Node& other) {
      return other.kind == effect.kind && (effect.kind != kinds::event || other.values == effect.values) &&
             get(other, &ExplodeSettings::breaks) == get(effect, &ExplodeSettings::breaks);
    });
  };
  return is_actor(actor) && !reacts(actor) && std::ranges::all_of(original.children, is_matched);
}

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
    if (reacts(actor)) {
      find_sender(actor);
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
    mend_cues(address);
    for (std::size_t index = 0; index < added.children.size(); ++index) {
      mend_cues({address[0], index});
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
    mend_cues(address);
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

  /// Names an actor that `fits`, for `user` to use in place of the origin's `wanted`: the one of that name, another, or
  /// else a copy of the origin's. The name is empty when there is none.
  std::string stand_in_for(const std::string& wanted, const std::function<bool(const Node&)>& fits, const Node& user,
                           std::string_view uses) {
    if (const Node* same = find_by_name(scene_, wanted); same != nullptr && fits(*same)) {
      return wanted;
    }
    std::string name;
    if (const auto other = std::ranges::find_if(scene_.children, fits); other != scene_.children.end()) {
      name = other->name;
      notes.push_back(joined({in_quotes(user.name), " ", uses, " ", in_quotes(name), " now."}));
    } else if (const Node* own = find_by_name(origin_, wanted);
               own != nullptr && fits(*own) && brought_.insert(wanted).second) {
      name = find(scene_, paste_actor(*own))->name;
      notes.push_back(joined({in_quotes(user.name), " ", uses, " ", in_quotes(name), ", which came with it."}));
    }
    return renamed_[wanted] = name;
  }

  void find_source(Node& debris) {
    const std::string source =
        stand_in_for(get(debris, &DebrisSettings::source), breaks, debris, "takes the shards of");
    if (source.empty()) {
      throw Error("Debris takes the shards of a model. Add a glass explode to a model first.");
    }
    set(debris, &DebrisSettings::source, source);
  }

  void find_sender(Node& actor) {
    const std::string event = get(actor, &ReactionSettings::on);
    const std::string wanted = event.substr(0, event.find('.'));
    // Pasted text has no origin. The bake then reports the event if it is missing.
    if (const Node* original = find_by_name(origin_, wanted)) {
      const auto fits = [original](const Node& other) { return sends_as(other, *original); };
      if (const std::string sender = stand_in_for(wanted, fits, actor, "plays on an event of"); !sender.empty()) {
        set(actor, &ReactionSettings::on, sender + event.substr(wanted.size()));
      }
    }
  }

  /// Finds the same moment of an effect of the same kind: on the actor that stands for the old one, on the effect's
  /// own actor, or else anywhere. An effect's keys, unlike its start, may count from a cue of its own.
  std::string cue_like(const std::string& cue, const Address& address, bool of_keys) const {
    const std::string old_actor = cue.substr(0, cue.find('.'));
    const std::string moment = cue.substr(std::min(cue.rfind('.'), cue.size()));
    const auto stand_in = renamed_.find(old_actor);
    const std::string actor = stand_in != renamed_.end() ? stand_in->second : old_actor;
    std::vector<std::string> cues = candidates(scene_, of_keys ? Address() : address, Role::Cue);
    // An actor that plays on an event shares no cue with another.
    std::erase_if(cues, [&, &own = scene_.children[address[0]]](const std::string& other) {
      const Node* holder = find_by_name(scene_, other.substr(0, other.find('.')));
      return holder != &own && (holder == nullptr || reacts(own) || reacts(*holder));
    });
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

  std::string mended(const std::string& cue, const Address& address, bool of_keys) {
    if (cue.empty()) {
      return {};
    }
    std::string found = cue_like(cue, address, of_keys);
    const auto stand_in = renamed_.find(cue.substr(0, cue.find('.')));
    const bool follows_its_actor = stand_in != renamed_.end() && found.starts_with(stand_in->second + ".");
    if (found != cue && !follows_its_actor) {
      const std::string name = in_quotes(find(scene_, address)->name);
      notes.push_back(joined({of_keys ? "Keys of " : "", name, of_keys ? " start " : " starts ",
                              found.empty() ? "from the beginning" : "after ", found, " now, since the cue ", cue,
                              " is not here."}));
    }
    return found;
  }

  void mend_cues(const Address& address) {
    Node& node = *find(scene_, address);
    if (is_effect(node)) {
      set(node, &Timing::after, mended(get(node, &Timing::after), address, false));
    }
    for (auto& [name, value] : node.values) {
      if (auto* tracks = std::get_if<KeyTracks>(&value)) {
        for (KeyTrack& track : *tracks) {
          track.after = mended(track.after, address, true);
        }
      }
    }
  }

  Scene& scene_;
  const Scene& origin_;
  std::map<std::string, std::string> renamed_; ///< The actors here that stand for those of the origin.
  std::set<std::string> brought_; ///< These came along, and are not brought twice even if they need each other.
};

} // namespace

Pasted paste(Scene& scene, const Address& parent, Node node, const Scene& origin) {
  Paster paster(scene, origin);
  Address address = is_actor(node) ? paster.paste_actor(std::move(node)) : paster.paste_child(parent, std::move(node));
  return {std::move(address), std::move(paster.notes)};
}

} // namespace kakera::document
