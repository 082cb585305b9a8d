#include "bake/fracture.hpp"

#include "authoring/packing.hpp"
#include "bake/bonding.hpp"
#include "bake/bones.hpp"
#include "bake/cached_cut.hpp"
#include "bake/direction.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::bake {
namespace {

using document::CutMode;
using document::CutPattern;

std::pair<vec3, vec3> bounds_of(const Mesh& mesh) {
  std::pair bounds(vec3(INFINITY), vec3(-INFINITY));
  for (const Vertex& vertex : mesh.vertices) {
    bounds = {glm::min(bounds.first, to_glm(vertex.position)), glm::max(bounds.second, to_glm(vertex.position))};
  }
  return bounds;
}

/// The impact and the paint are left as fractions of the model's box, which is only known once the model is posed.
fracture::Settings fracture_settings(const document::Scene& scene, const Node& actor, const importer::Model& model) {
  const Node& explode = *actor.child(kinds::glass_explode);
  fracture::Settings settings{.cut = settings_of<document::CutSettings>(explode),
                              .seed = static_cast<std::uint32_t>(get(scene, &RootSettings::seed))};
  // A pattern that ignores the impact leaves it out, so that moving the impact does not cut the model again.
  const CutPattern pattern = settings.cut.pattern;
  if (settings.cut.mode != CutMode::Pyramids && (pattern == CutPattern::Impact || pattern == CutPattern::Radial)) {
    settings.impact = plain(get(explode, &ExplodeSettings::impact));
  }
  if (settings.cut.mode != CutMode::Pyramids) {
    settings.fine = get(explode, &document::DirectionSettings::fine);
    settings.coarse = get(explode, &document::DirectionSettings::coarse);
  }
  for (const Node& child : actor.children) {
    const auto part = std::ranges::find(model.parts, child.name);
    if (child.kind == kinds::part && part != model.parts.end() && get(child, &document::PartSettings::unbroken)) {
      settings.unbroken_parts.push_back(part - model.parts.begin());
    }
  }
  for (std::uint32_t surface = 0; surface < model.surfaces.size(); ++surface) {
    if (model.surfaces[surface].material.alpha_cutoff > 0) {
      settings.cutout_materials.push_back(surface);
    }
    const auto texture = model.surfaces[surface].material.texture;
    const importer::Image* image = texture == no_texture ? nullptr : model.images[texture].get();
    settings.texture_pixels.push_back(image != nullptr ? static_cast<double>(image->width) * image->height : 0);
  }
  return settings;
}

template <class Keep>
Mesh triangles_where(const Mesh& mesh, const Keep& keep) {
  Mesh kept{mesh.vertices};
  for (Section section : mesh.sections) {
    const IndexRange range = std::exchange(section.indices, {static_cast<std::uint32_t>(kept.indices.size()), 0});
    std::ranges::copy_if(std::span(mesh.indices).subspan(range.first, range.count), std::back_inserter(kept.indices),
                         [&](std::uint32_t index) { return keep(mesh.vertices[index].piece); });
    section.indices.count = kept.indices.size() - section.indices.first;
    kept.sections.push_back(section);
  }
  return kept;
}

/// The runtime's pyramids, with the unbroken parts added as one fixed shard.
Shards pyramids(const Mesh& mesh, const fracture::Settings& settings, float model_size) {
  const document::CutSettings& cut = settings.cut;
  const PyramidOptions options{static_cast<std::uint32_t>(cut.shards), cut.depth, cut.stay_inside,
                               cut.thickness > 0 ? cut.thickness : 0.02F * model_size, settings.seed};
  const auto is_unbroken = [&](std::uint32_t part) { return std::ranges::count(settings.unbroken_parts, part) > 0; };
  Shards shards = break_into_pyramids(triangles_where(mesh, std::not_fn(is_unbroken)), options);
  if (shards.shards.empty()) {
    throw Error("There is nothing to break: no triangle that may break has any area.");
  }
  if (settings.unbroken_parts.empty()) {
    return shards;
  }
  Mesh& all = shards.mesh;
  Mesh fixed = triangles_where(mesh, is_unbroken);
  for (Section& section : fixed.sections) {
    section.indices.first += all.indices.size();
    all.sections.push_back(section);
  }
  for (const std::uint32_t index : fixed.indices) {
    all.indices.push_back(all.vertices.size());
    all.vertices.emplace_back(fixed.vertices[index]).piece = shards.shards.size();
  }
  shards.shards.push_back({.fixed = true});
  return shards;
}

std::shared_ptr<FracturedModel> cut_mesh(const Mesh& mesh, fracture::Settings settings, const Task& task) {
  const auto [low, high] = bounds_of(mesh);
  settings.impact = plain(glm::mix(low, high, to_glm(settings.impact)));
  place_paint(settings, low, high);
  auto result = std::make_shared<FracturedModel>();
  if (settings.cut.mode == CutMode::Pyramids) {
    task.report("Cutting shards", -1);
    result->shards = pyramids(mesh, settings, longest(high - low));
    result->diagnosis = {"Its surface is broken into pyramids, which suit any mesh."};
  } else {
    fracture::Fractured fractured = cached_cut(mesh, settings, task);
    result->shards = std::move(fractured.shards);
    result->diagnosis = std::move(fractured.diagnosis);
  }
  const std::size_t count = result->shards.shards.size();
  if (count == 0) {
    throw Error("Every shard was dropped as a crumb. Lower the crumb size.");
  }
  result->diagnosis.push_back("It makes " + std::to_string(count) + (count == 1 ? " shard." : " shards."));
  return result;
}

} // namespace

std::shared_ptr<const FracturedModel> FractureStep::run(const document::Scene& scene, const Node& actor,
                                                        const importer::Model& model, double clip_time,
                                                        const Task& task) {
  Key key{model.hash, get(actor, &ModelSettings::clip), clip_time, fracture_settings(scene, actor, model)};
  const Node& explode = *actor.child(kinds::glass_explode);
  if (const auto again = settings_of<document::BreakAgainSettings>(explode);
      again.break_again > 0 || get(explode, &ExplodeSettings::breaks) == Breaks::AtHits) {
    key.bonds = again;
  }
  key.pinned = get(explode, &document::DirectionSettings::pinned);
  return cache_.find_or(key, [&] {
    ++cache_misses_;
    const Mesh mesh{importer::posed(model, key.clip, clip_time), model.mesh.indices, model.mesh.sections};
    const auto result = cut_mesh(mesh, key.settings, task);
    pin_shards(result->shards, key.pinned);
    if (key.bonds) {
      add_bonds(result->shards, *key.bonds, result->packed, task);
    }
    if (model.rig) {
      add_bones(model, key.clip, clip_time, mesh, result->shards, result->packed, task);
    }
    if (const char* fault = authoring::pack(result->shards, result->packed)) {
      throw Error(fault);
    }
    return result;
  });
}

} // namespace kakera::bake
