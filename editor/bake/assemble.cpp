#include "bake/assemble.hpp"

#include "authoring/grammar.hpp"
#include "authoring/writer.hpp"
#include "bake/patterns.hpp"
#include "bake/sprite_pieces.hpp"
#include "document/common_fields.hpp"
#include "document/settings.hpp"

#include <algorithm>

namespace kakera::bake {
namespace {

bool is_edited_material(const Node& node) {
  return node.kind == kinds::material &&
         node.values != authoring::make_node(document::scene_grammar(), kinds::material).values;
}

document::MaterialSettings material_edits(const Node& actor, const std::string& material) {
  const auto found = std::ranges::find_if(
      actor.children, [&](const Node& child) { return child.kind == kinds::material && child.name == material; });
  return found == actor.children.end() ? document::MaterialSettings() : settings_of<document::MaterialSettings>(*found);
}

/// One of the model's materials, with the designer's edits applied.
Node surface_node(const Node& actor, const importer::Model& model, const importer::Surface& imported,
                  const SceneAssets& assets, TextureFiles& textures) {
  const document::MaterialSettings edits = material_edits(actor, imported.name);
  MaterialFactors factors(imported.material);
  factors.color = factors.color * edits.color;
  // A huge import scale must not take these past what a preset may hold.
  factors.thickness = std::min(factors.thickness, 1e6F);
  factors.attenuation_distance = std::min(factors.attenuation_distance, 1e6F);
  if (edits.color.a < 1) {
    factors.blend = Blend::Alpha;
  }
  SurfaceSettings settings{.look = edits.look, .wrap = imported.wrap};
  const auto replacement = assets.picture(edits.texture);
  for (const auto& [slot, file] : material_maps) {
    if (slot == &Material::texture && replacement) {
      settings.*file = textures.add(replacement);
    } else if (factors.*slot != no_texture) {
      settings.*file = textures.add(model.images[factors.*slot]);
    }
  }
  Node node{std::string(kinds::surface), imported.name};
  authoring::store(settings, node);
  authoring::store(factors, node);
  return node;
}

/// All of an actor's baked data except its shards and tracks.
Node describe_actor(const document::Scene& scene, std::uint32_t index, const SceneAssets& assets,
                    TextureFiles& textures) {
  const Node& actor = scene.children[index];
  Node baked{std::string(kinds::baked), actor.name};
  const auto image = assets.picture(document::image_of(actor));
  if (image) {
    set(baked, &BakedSettings::aspect, static_cast<float>(image->width) / image->height);
    set(baked, &PictureSettings::pixel_rows, image->height);
  }
  if (image && document::enabled_effect(actor, kinds::sprite_shatter) != nullptr) {
    baked.children.push_back(sprite_surface(actor, textures.add(image)));
  }
  if (document::enabled_effect(actor, kinds::screen_shatter) != nullptr) {
    const bool holes = image && actor.kind == kinds::sheet && has_holes(*image);
    set(baked, &PictureSettings::has_holes, holes);
    baked.children = bake_patterns(scene, actor, get(baked, &BakedSettings::aspect), holes ? image.get() : nullptr);
  }
  const auto& model = assets.models[index];
  if (!model) {
    return baked;
  }
  if (document::is_enabled(actor)) {
    set(baked, &BakedSettings::intact_model, model_file_name(*model));
  }
  set(baked, &BakedSettings::size, std::min(longest(to_glm(model->high) - to_glm(model->low)), 1e7F));
  if (const auto clip = std::ranges::find(model->clips, get(actor, &ModelSettings::clip), &importer::Clip::name);
      clip != model->clips.end()) {
    set(baked, &BakedSettings::clip_duration, clip->duration);
  }
  // A game draws any other model with its own materials, so the preset need not carry them.
  if (document::enabled_effect(actor, kinds::glass_explode) != nullptr ||
      std::ranges::any_of(actor.children, is_edited_material)) {
    for (const importer::Surface& surface : model->surfaces) {
      baked.children.push_back(surface_node(actor, *model, surface, assets, textures));
    }
  }
  return baked;
}

} // namespace

PresetAssembly::PresetAssembly(const document::Scene& scene, const SceneAssets& assets, const Task& task)
    : tree_(document::restricted(scene, preset_grammar())), first_baked_node_(tree_.children.size()) {
  document::each_value(preset_grammar(), tree_, [&](Node& /*holder*/, const Parameter& parameter, Value& value) {
    if (parameter.role == Role::Image) {
      value = textures_.add(assets.picture(std::get<std::string>(value)));
    } else if (parameter.role == Role::Sound) {
      const auto found = assets.recordings.find(std::get<std::string>(value));
      value = found != assets.recordings.end() && found->second ? sound_file_name(*found->second) : std::string();
    }
  });
  for (std::uint32_t actor = 0; actor < assets.models.size(); ++actor) {
    task.check();
    tree_.children.push_back(describe_actor(scene, actor, assets, textures_));
  }
}

void PresetAssembly::add_shards(std::uint32_t actor, const FracturedModel& model) {
  Node& node = baked_node(actor);
  BakedSettings settings = model.packed;
  settings.size = get(node, &BakedSettings::size);
  settings.clip_duration = get(node, &BakedSettings::clip_duration);
  settings.intact_model = get(node, &BakedSettings::intact_model);
  authoring::store(settings, node);
}

void PresetAssembly::add_tracks(std::uint32_t actor, const Bytes& tracks, const Transform& pose) {
  Node& node = baked_node(actor);
  set(node, &BakedSettings::tracks, tracks);
  set(node, &BakedSettings::track_position, pose.position);
  set(node, &BakedSettings::track_rotation, to_angles(pose.rotation));
  set(node, &BakedSettings::track_scale, pose.scale);
}

void PresetAssembly::add_preview(std::string json, std::span<const StageFile> files) {
  std::string entries;
  for (const StageFile& file : files) {
    entries +=
        (entries.empty() ? "" : ", ") + authoring::value_text(file.pointer) + ": " + authoring::value_text(file.path);
  }
  if (!entries.empty()) {
    json.insert(json.find('{') + 1, "\n    \"files\": {" + entries + "},");
  }
  tree_.unknown["preview"] = std::move(json);
}

} // namespace kakera::bake
