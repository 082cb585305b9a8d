#include "effects/explode/section_looks.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// Light that enters a broken edge runs along the wall and not across it, so it goes this much further.
constexpr float edge_depth = 4;

/// A broken edge is of the same glass as the faces, but rougher, and scatters some light.
Material refracting_edge(Material inner, const Glass& glass, std::span<const Material> outer) {
  const float scattered = 0.4F * inner.color.a;
  inner = as_glass(inner, glass);
  const auto face =
      std::find_if(outer.begin(), outer.end(), [](const Material& each) { return each.transmission > 0; });
  if (face != outer.end() && face->thickness > 0) {
    inner.ior = face->ior;
    inner.thickness = face->thickness;
    inner.attenuation_color = face->attenuation_color;
    inner.attenuation_distance = face->attenuation_distance;
  }
  inner.attenuation_distance /= edge_depth;
  inner.roughness = glm::max(inner.roughness, 0.16F);
  inner.transmission = 1 - scattered;
  return inner;
}

Material inner_material(const ExplodeSettings& settings, const Glass& glass, std::span<const Material> outer,
                        const Assets& assets) {
  Material inner{.shading = Shading::Lit,
                 .color = settings.inner_color,
                 .texture = assets.slot_of(settings.inner_texture),
                 .normal_texture = assets.slot_of(settings.inner_normal_texture),
                 .metallic = settings.inner_metallic,
                 .roughness = settings.inner_roughness};
  if (settings.inner_look == SurfaceLook::Opaque || (settings.inner_look == SurfaceLook::Effect && !glass.everywhere)) {
    return inner;
  }
  if (glass.refracts) {
    return refracting_edge(inner, glass, outer);
  }
  // A broken edge scatters light, so it is brighter than a face.
  inner = as_glass(inner, {.color = {1, 1, 1, settings.color.a}, .rim = settings.rim});
  inner.emissive = settings.inner_color * Color{0.3F, 0.3F, 0.3F, 1};
  inner.roughness = 0.2F;
  return inner;
}

} // namespace

Glass glass_of(const ExplodeSettings& settings, const ActorAssets& model) {
  return {.everywhere = settings.look == ShardLook::Glass,
          .nowhere = settings.look == ShardLook::Opaque,
          .refracts = settings.glass == GlassModel::Refractive,
          .color = settings.color,
          .rim = settings.rim,
          .roughness = settings.glass_roughness,
          .ior = settings.ior,
          .thickness = settings.glass_thickness * model.size,
          .attenuation_color = settings.absorption};
}

std::vector<Material> broken_materials(const ExplodeSettings& settings, const ActorAssets& model,
                                       const Assets& assets) {
  const Glass glass = glass_of(settings, model);
  std::vector<Material> outer = model_materials(model, assets, glass);
  if (settings.look == ShardLook::Inner) {
    const Material inner = inner_material(settings, glass, {}, assets);
    for (std::size_t surface = 0; surface < outer.size(); ++surface) {
      outer[surface] = model.surfaces[surface].settings.look == SurfaceLook::Effect ? inner : outer[surface];
    }
  }
  return outer;
}

std::vector<SectionLook> section_looks(const Mesh& mesh, const ExplodeSettings& settings, const ActorAssets& model,
                                       const Assets& assets) {
  const Glass glass = glass_of(settings, model);
  const std::vector<Material> outer = broken_materials(settings, model, assets);
  const Material inner = settings.look == ShardLook::Inner ? inner_material(settings, glass, {}, assets)
                                                           : inner_material(settings, glass, outer, assets);
  // Shards that a game supplies may name materials that the preset does not have.
  const Material untextured{.shading = Shading::Lit};
  std::vector<SectionLook> looks;
  for (const Section& section : mesh.sections) {
    if (section.material < outer.size()) {
      looks.push_back({outer[section.material], model.surfaces[section.material].settings.wrap, model.is_flat});
    } else if (section.material == cut_material) {
      looks.push_back({inner});
    } else {
      looks.push_back({glass.everywhere ? as_glass(untextured, glass) : untextured});
    }
  }
  return looks;
}

} // namespace kakera
