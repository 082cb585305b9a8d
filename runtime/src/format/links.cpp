#include "format/links.hpp"

#include "foundation/limits.hpp"
#include "foundation/messages.hpp"
#include "playback/keyed_field.hpp"
#include "schema/key_tracks.hpp"

#include <algorithm>

namespace kakera {
namespace {

using Nodes = std::vector<const Node*>;

std::vector<std::string_view> cues_of(const Kind& kind) {
  auto cues = split(kind.cues, '|');
  cues.insert(cues.begin(), {"start", "end"});
  return cues;
}

const Node* named(const Nodes& nodes, std::string_view name) {
  const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const Node* node) { return node->name == name; });
  return found == nodes.end() ? nullptr : *found;
}

class Linker {
public:
  Linker(const Node& root, Reader& reader)
      : root_(root), reader_(reader), grammar_(reader.grammar), actors_(grammar_.members(root, actor_list)),
        anchors_(grammar_.members(root, grammar_["anchor"].list)) {}

  std::vector<Link> run() {
    double copies = 0;
    for (std::uint32_t actor = 0; actor < actors_.size(); ++actor) {
      check_actor(*actors_[actor]);
      copies += settings_of<CopySettings>(*actors_[actor]).copies;
      for (std::uint32_t effect = 0; effect < actors_[actor]->children.size(); ++effect) {
        links_.push_back({{actor, effect}});
      }
      const std::size_t effects = actors_[actor]->children.size();
      tracks_.push_back(tracks_of(*actors_[actor]));
      for (std::size_t track = 0; track < tracks_.back().size(); ++track) {
        links_.push_back({{actor, static_cast<std::uint32_t>(effects + track)}});
      }
    }
    if (copies > limits::copies + limits::list_length || links_.size() > limits::effects) {
      fail("/actors",
           "There are too many copies, or effects and keyed fields. The limits are 100,000 and 1,024 in all.");
      return {};
    }
    for (Link& link : links_) {
      if (const TrackPlace* place = track_at(link.effect)) {
        check_track(link.effect, *place);
      } else {
        check_names(node_at(link.effect), pointer_to(link.effect));
      }
      resolve(link);
    }
    return ordered();
  }

private:
  /// It is null for a real effect.
  const TrackPlace* track_at(EffectIndex index) const {
    const std::size_t effects = actors_[index.actor]->children.size();
    return index.effect < effects ? nullptr : &tracks_[index.actor][index.effect - effects];
  }
  /// The index of the effect or, for a keyed field, of the effect that has it. It is empty for the actor's own.
  std::optional<std::uint32_t> holder_of(EffectIndex index) const {
    return track_at(index) != nullptr ? track_at(index)->effect : index.effect;
  }
  const Node& node_at(EffectIndex index) const {
    const auto effect = holder_of(index);
    return effect ? actors_[index.actor]->children[*effect] : *actors_[index.actor];
  }
  std::string name_of(EffectIndex index) const {
    return joined({actors_[index.actor]->name, ".",
                   track_at(index) != nullptr ? track_at(index)->track->field : node_at(index).name});
  }
  std::string pointer_to(EffectIndex index) const {
    const auto effect = holder_of(index);
    return joined({"/actors/", std::to_string(index.actor), effect ? "/effects/" + std::to_string(*effect) : ""});
  }
  std::string pointer_to_cue(EffectIndex index) const {
    return pointer_to(index) + (track_at(index) != nullptr ? "/keys" : "/after");
  }
  void fail(const std::string& pointer, std::string message) {
    reader_.report(Severity::Error, pointer, std::move(message));
  }

  void check_names(const Node& node, const std::string& pointer) {
    for (const Role role : {Role::Anchor, Role::Actor, Role::Point}) {
      each_name(grammar_[node.kind], node, role, [&](const Parameter& parameter, const std::string& name) {
        const Nodes& known = role == Role::Anchor ? anchors_ : actors_;
        const std::string_view what = role == Role::Anchor ? "anchor" : role == Role::Actor ? "actor" : "point";
        // A flight cannot do without its ends, nor debris without its source.
        const bool needed = node.kind == "ui_flight" || parameter.name == std::string_view("source");
        std::vector<std::string_view> names;
        for (const Node* each : known) {
          names.emplace_back(each->name);
        }
        if (name.empty() && needed) {
          fail(pointer + "/" + parameter.name, joined({in_quotes(node.name), " needs the name of its ", what, "."}));
        } else if (!name.empty() && role != Role::Point && named(known, name) == nullptr) {
          fail(pointer + "/" + parameter.name,
               joined({"There is no ", what, " ", in_quotes(name), ".", alternatives(name, names)}));
        }
      });
    }
  }

  void check_actor(const Node& actor) {
    const std::string pointer = grammar_.pointer(root_, actor);
    check_names(actor, pointer);
    if (const Node* source = named(actors_, actor.text("source"));
        source != nullptr && source->kind != "model" && source->kind != "sprite") {
      fail(pointer + "/source", joined({in_quotes(source->name), " is not a model or a sprite, so it has no shards."}));
    }
    check_reaction(actor, pointer + "/on");
    const Node* above = &actor;
    for (std::size_t depth = 0; above != nullptr && depth <= limits::parents; ++depth) {
      above = named(actors_, above->text("parent"));
    }
    if (above != nullptr) {
      fail(pointer + "/parent",
           joined({"The parents of ", in_quotes(actor.name), " form a ring, or are more than 8."}));
    }
  }

  void check_reaction(const Node& actor, const std::string& pointer) {
    const std::string_view on = actor.text("on");
    const Node* source = named(actors_, on.substr(0, on.find('.')));
    const auto breaks = [this](const Node& effect) { return grammar_[effect.kind].once; };
    if (on.empty()) {
      return;
    }
    if (source == nullptr || on.find('.') == std::string_view::npos) {
      fail(pointer, joined({in_quotes(on), " is not one of the actors and its event, as in \"coins.arrived\"."}));
    } else if (!source->text("on").empty()) {
      fail(pointer, joined({in_quotes(source->name), " plays on an event itself. React to that event instead."}));
    } else if (std::any_of(actor.children.begin(), actor.children.end(), breaks)) {
      fail(pointer, "An actor that plays on an event cannot break.");
    }
  }

  void check_track(EffectIndex index, const TrackPlace& place) {
    std::string fault = fault_in(*place.track, grammar_[node_at(index).kind]);
    for (const TrackPlace* earlier = tracks_[index.actor].data(); earlier != &place; ++earlier) {
      if (earlier->effect == place.effect && earlier->track->field == place.track->field) {
        fault = joined({in_quotes(place.track->field), " has two lists of keys. Merge them."});
      }
    }
    if (!fault.empty()) {
      fail(pointer_to_cue(index), std::move(fault));
    }
  }

  void resolve(Link& link) {
    const TrackPlace* own = track_at(link.effect);
    const std::string& after = own != nullptr ? own->track->after : node_at(link.effect).text("after");
    const auto parts = split(after, '.');
    for (const Link& other : links_) {
      const Node& node = node_at(other.effect);
      if (parts.size() == 3 && track_at(other.effect) == nullptr && actors_[other.effect.actor]->name == parts[0] &&
          node.name == parts[1]) {
        const auto cues = cues_of(grammar_[node.kind]);
        if (const auto cue = std::find(cues.begin(), cues.end(), parts[2]); cue != cues.end()) {
          link.after = other.effect;
          link.cue = Link::start + static_cast<int>(cue - cues.begin());
        }
      }
    }
    const auto reacts = [this](EffectIndex index) { return !actors_[index.actor]->text("on").empty(); };
    if (link.after && link.after->actor != link.effect.actor && (reacts(*link.after) || reacts(link.effect))) {
      fail(pointer_to_cue(link.effect),
           "An actor that plays on an event has its own time for each play, so it shares no cue with another actor.");
    }
    if (!link.after && !after.empty() && !has_errors(reader_.diagnostics)) {
      const auto names = cue_names(grammar_, root_);
      fail(pointer_to_cue(link.effect),
           joined({in_quotes(name_of(link.effect)), " starts after ", in_quotes(after), ", but there is no such cue.",
                   alternatives(after, std::vector<std::string_view>(names.begin(), names.end()))}));
    }
  }

  std::vector<Link> ordered() {
    std::vector<Link> order;
    for (const Link& link : links_) {
      if (!link.after) {
        order.push_back(link);
      }
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
      for (const Link& link : links_) {
        if (link.after == order[done].effect) {
          order.push_back(link);
        }
      }
    }
    std::string ring;
    std::string pointer;
    for (const Link& link : links_) {
      if (std::none_of(order.begin(), order.end(), [&](const Link& each) { return each.effect == link.effect; })) {
        if (ring.empty()) {
          pointer = pointer_to_cue(link.effect);
          ring = in_quotes(name_of(link.effect));
        } else if (ring.size() < 1000) {
          ring += ", " + in_quotes(name_of(link.effect));
        }
      }
    }
    if (!ring.empty()) {
      fail(pointer, joined({"These effects wait on a cycle of cues, so none can start: ", ring, "."}));
    }
    return order;
  }

  const Node& root_;
  Reader& reader_;
  const Grammar& grammar_;
  Nodes actors_;
  Nodes anchors_;
  std::vector<std::vector<TrackPlace>> tracks_; ///< Each actor has its own list.
  std::vector<Link> links_;
};

/// Only choices and names decide whether a name is used, and the first of a choice need not be its default.
bool is_used(const Kind& kind, const Node& node, const Parameter& parameter) {
  const auto clauses = split(parameter.condition, '&');
  return std::all_of(clauses.begin(), clauses.end(), [&](std::string_view clause) {
    const auto sides = split(clause, '=');
    const Parameter* choice = kind.find(sides[0]);
    if (choice == nullptr || choice->type != Type::Choice || node.find(sides[0]) != nullptr) {
      return choice == nullptr || node.text(sides[0]) == sides[1];
    }
    const int standard = *static_cast<const int*>(choice->member(kind.table_of(*choice).defaults));
    return split(choice->choices, '|')[standard] == sides[1];
  });
}

} // namespace

void each_name(const Kind& kind, const Node& node, Role role,
               const std::function<void(const Parameter&, const std::string&)>& visit) {
  for (const Table& table : kind.tables) {
    for (const Parameter& parameter : table.parameters) {
      if (parameter.role == role && is_used(kind, node, parameter)) {
        visit(parameter, node.text(parameter.name));
      }
    }
  }
}

std::vector<std::string> cue_names(const Grammar& grammar, const Node& root) {
  std::vector<std::string> names;
  for (const Node* actor : grammar.members(root, actor_list)) {
    for (const Node* effect : grammar.members(*actor, effect_list)) {
      for (const std::string_view cue : cues_of(grammar[effect->kind])) {
        names.push_back(joined({actor->name, ".", effect->name, ".", cue}));
      }
    }
  }
  return names;
}

std::vector<Link> link(const Node& root, Reader& reader) { return Linker(root, reader).run(); }

} // namespace kakera
