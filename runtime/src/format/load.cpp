#include "format/load.hpp"

#include "effects/build_actors.hpp"
#include "effects/explode/debris_settings.hpp"
#include "format/baked.hpp"
#include "format/grammar.hpp"
#include "format/links.hpp"
#include "format/picture_settings.hpp"
#include "foundation/messages.hpp"
#include "schema/json.hpp"
#include "shards/flat_shards.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// Gives slots to the pictures and sounds that the node and all below it name, and indices to the points.
void collect_names(const Node& node, const std::string& path, Assets& assets) {
  const Kind& kind = game_grammar()[node.kind];
  each_name(kind, node, Role::Point, [&](const Parameter& /*parameter*/, const std::string& name) {
    if (!name.empty() && !index_in(assets.point_names, name)) {
      assets.point_names.push_back(name);
    }
  });
  each_name(kind, node, Role::Image, [&](const Parameter& parameter, const std::string& file) {
    if (!file.empty() && kind.list.key != actor_list.key && assets.slot_of(file) == no_texture) {
      assets.add_texture({joined({path, ".", parameter.name}), file});
    }
  });
  each_name(kind, node, Role::Sound, [&](const Parameter& /*parameter*/, const std::string& file) {
    if (!file.empty() && assets.sound_slot_of(file) == no_sound) {
      assets.sounds.push_back({path, file});
    }
  });
  for (const Node& child : node.children) {
    collect_names(child, joined({path, ".", child.name}), assets);
  }
}

void add_actor(const Node& actor, Preset::Data& data) {
  Assets& assets = data.assets;
  assets.actor_names.push_back(actor.name);
  ActorAssets& own = assets.actors.emplace_back();
  own.is_screen = actor.kind == "screen";
  own.is_flat = actor.kind == "sprite";
  if (actor.kind != "model" && (actor.kind != "debris" || settings_of<DebrisSettings>(actor).become_sprite)) {
    own.texture = assets.add_texture({actor.name, actor.text("image"), own.is_screen});
  }
  collect_names(actor, actor.name, assets);
  data.actors.push_back(actor);
  data.model_paths.emplace_back();
}

void add_baked(const Node& root, const Node& baked, Preset::Data& data, Reader& reader) {
  const auto actor = index_in(data.assets.actor_names, baked.name);
  std::string fault = actor ? unpack(baked, data.actors[*actor], data.assets.actors[*actor], data.assets) : "";
  if (!actor) {
    reader.report(Severity::Warning, reader.grammar.pointer(root, baked),
                  joined({"There is no actor ", in_quotes(baked.name), " for this baked data."}));
  } else if (!fault.empty()) {
    reader.report(Severity::Error, reader.grammar.pointer(root, baked), std::move(fault));
  } else {
    data.model_paths[*actor] = settings_of<BakedSettings>(baked).intact_model;
    ActorAssets& own = data.assets.actors[*actor];
    const auto picture = settings_of<PictureSettings>(baked);
    own.pixel_rows = picture.pixel_rows;
    own.has_holes = picture.has_holes && !own.is_screen;
    if (own.is_flat && own.shard_set) {
      const auto flat = std::make_shared<ShardSet>(*own.shard_set);
      rest_on_edges(*flat);
      own.shard_set = flat;
    }
  }
  collect_names(baked, baked.name, data.assets);
}

void check_patterns(const Preset::Data& data, Reader& reader) {
  for (std::size_t actor = 0; actor < data.actors.size() && !has_errors(reader.diagnostics); ++actor) {
    const Node& node = data.actors[actor];
    const Node* shatter = node.child("screen_shatter");
    if (shatter != nullptr && settings_of<Timing>(*shatter).enabled && settings_of<ActorSettings>(node).enabled &&
        data.assets.actors[actor].patterns.empty()) {
      reader.report(Severity::Error, "/actors/" + std::to_string(actor),
                    joined({in_quotes(node.name), " has no baked crack pattern. Export it from the editor."}));
    }
  }
}

/// Checks that an actor sends an event. A muted effect counts, so that muting it is no fault.
void check_event(const Actor& source, std::string_view event, const std::string& pointer, Reader& reader) {
  std::vector<std::string_view> names;
  for (const auto& effect : source.effects) {
    const auto own = effect->event_names();
    names.insert(names.end(), own.begin(), own.end());
  }
  if (std::find(names.begin(), names.end(), event) == names.end()) {
    reader.report(
        Severity::Error, pointer,
        joined({in_quotes(source.name), " sends no event ", in_quotes(event), ".", alternatives(event, names)}));
  }
}

void check_events(const Preset::Data& data, const Actors& actors, Reader& reader) {
  for (const auto& actor : actors) {
    const Node& node = data.actors[actor->index];
    const std::string pointer = "/actors/" + std::to_string(actor->index);
    const std::string_view on = node.text("on");
    if (const auto source = index_in(data.assets.actor_names, on.substr(0, on.find('.')))) {
      check_event(*actors[*source], on.substr(on.find('.') + 1), pointer + "/on", reader);
    }
    for (std::size_t index = 0; index < node.children.size(); ++index) {
      const Node& effect = node.children[index];
      if (effect.kind != "sound" || effect.text("event").empty()) {
        continue;
      }
      const std::string field = joined({pointer, "/effects/", std::to_string(index), "/event"});
      check_event(*actor, effect.text("event"), field, reader);
      for (const Node& earlier : std::span(node.children).first(index)) {
        if (earlier.kind == effect.kind && earlier.text("event") == effect.text("event")) {
          reader.report(Severity::Warning, field,
                        joined({"An event has one sound, and ", in_quotes(earlier.name),
                                " comes first. To layer them, start this one after a cue."}));
        }
      }
    }
  }
}

/// Builds the actors once, to learn their cost and their events, and keeps the meshes for every instance to share.
void build_once(Preset::Data& data, Reader& reader) {
  BuiltActors built = build_actors(data, data.actors, {});
  if (!built.cost.within_limits()) {
    reader.report(Severity::Error, "/actors", built.cost.fault());
    return;
  }
  check_events(data, built.actors, reader);
  for (const auto& actor : built.actors) {
    for (const Effect* effect : actor->active) {
      for (const std::string_view name : effect->event_names()) {
        if (!index_in(data.event_names, name)) {
          data.event_names.emplace_back(name);
        }
      }
    }
  }
  data.meshes = std::move(built.meshes);
}

} // namespace

Loaded load(std::string_view bytes) {
  std::vector<Diagnostic> diagnostics;
  Reader reader{game_grammar(), diagnostics};
  Node root;
  std::string error;
  if (auto json = parse_json(bytes, error)) {
    root = reader.read_file(*json);
  } else {
    reader.report(Severity::Error, "", error);
  }
  return load_nodes(root, std::move(diagnostics));
}

Loaded load_nodes(const Node& root, std::vector<Diagnostic> diagnostics) {
  Loaded loaded{.diagnostics = std::move(diagnostics)};
  if (has_errors(loaded.diagnostics)) {
    return loaded;
  }
  Reader reader{game_grammar(), loaded.diagnostics};
  const auto data = std::make_shared<Preset::Data>();
  data->settings = settings_of<RootSettings>(root);
  data->links = link(root, reader);
  for (const Node& child : root.children) {
    if (child.kind == "anchor") {
      data->assets.anchor_names.push_back(child.name);
      data->anchors.push_back(settings_of<AnchorSettings>(child));
    } else if (child.kind == "baked") {
      add_baked(root, child, *data, reader);
    } else {
      add_actor(child, *data);
    }
  }
  check_patterns(*data, reader);
  if (!has_errors(loaded.diagnostics)) {
    build_once(*data, reader);
  }
  if (!has_errors(loaded.diagnostics)) {
    loaded.preset.emplace(data);
  }
  return loaded;
}

} // namespace kakera
