#include "core/wording.hpp"
#include "effects/effect.hpp"
#include "format/baked.hpp"
#include "format/grammar.hpp"
#include "format/json.hpp"
#include "format/preset_data.hpp"

namespace kakera {
namespace {

/// Gives slots to the pictures that the node and all below it name, and indices to the points.
void collect_names(const Node& node, const std::string& path, Assets& assets) {
  const Kind& kind = preset_grammar()[node.kind];
  each_name(kind, node, Role::Point, [&](const Parameter& /*parameter*/, const std::string& name) {
    if (!name.empty() && !index_in(assets.point_names, name)) {
      assets.point_names.push_back(name);
    }
  });
  each_name(kind, node, Role::Image, [&](const Parameter& parameter, const std::string& file) {
    if (!file.empty() && kind.list.key != actor_list.key && assets.slot_of(file) == no_texture) {
      assets.textures.push_back({joined({path, ".", parameter.name}), file});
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
  if (actor.kind != "model" && (actor.kind != "debris" || settings_of<DebrisSettings>(actor).become_sprite)) {
    own.texture = static_cast<int>(assets.textures.size());
    assets.textures.push_back({actor.name, actor.text("image"), own.is_screen});
  }
  collect_names(actor, actor.name, assets);
  data.actors.push_back(actor);
}

void add_baked(const Node& root, const Node& baked, Preset::Data& data, Reader& reader) {
  const auto actor = index_in(data.assets.actor_names, baked.name);
  std::string fault = actor ? unpack(baked, data.actors[*actor], data.assets.actors[*actor]) : "";
  if (!actor) {
    reader.report(Severity::Warning, reader.grammar.pointer(root, baked),
                  joined({"There is no actor ", in_quotes(baked.name), " for this baked data."}));
  } else if (!fault.empty()) {
    reader.report(Severity::Error, reader.grammar.pointer(root, baked), std::move(fault));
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

} // namespace

Loaded load(std::string_view bytes) {
  Loaded loaded;
  Reader reader{preset_grammar(), loaded.diagnostics};
  Node root;
  std::string error;
  if (const auto json = parse_json(bytes, error)) {
    root = reader.read_file(*json);
  } else {
    reader.report(Severity::Error, "", error);
  }
  if (has_errors(loaded.diagnostics)) {
    return loaded;
  }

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
  data->first_foreign_mesh = next_mesh_id();
  if (!has_errors(loaded.diagnostics)) {
    loaded.preset.emplace(data);
  }
  return loaded;
}

Preset::Preset(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

std::span<const std::string> Preset::actors() const { return data_->assets.actor_names; }
std::span<const std::string> Preset::anchors() const { return data_->assets.anchor_names; }
std::span<const std::string> Preset::points() const { return data_->assets.point_names; }
std::span<const TextureSlot> Preset::textures() const { return data_->assets.textures; }

std::optional<std::uint32_t> Preset::find_actor(std::string_view name) const { return index_in(actors(), name); }
std::optional<std::uint32_t> Preset::find_anchor(std::string_view name) const { return index_in(anchors(), name); }
std::optional<std::uint32_t> Preset::find_point(std::string_view name) const { return index_in(points(), name); }

Inputs Preset::make_inputs() const {
  Inputs inputs;
  inputs.anchors.resize(anchors().size());
  inputs.points.resize(points().size());
  return inputs;
}

} // namespace kakera
