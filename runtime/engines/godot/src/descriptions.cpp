#include "descriptions.hpp"

#include "frame_texture.hpp"

#include <limits>

namespace kakera::godot {
namespace {

Variant texts(std::span<const std::string> strings) {
  return Variant::array_of(strings, [](const std::string& text) { return text; });
}

Variant describe_parameter(const OverridableParameter& parameter) {
  constexpr std::array types{"bool", "whole", "number", "choice", "text",    "vec2",
                             "vec3", "color", "range",  "curve",  "gradient"};
  return Variant::dictionary({{"name", parameter.name},
                              {"type", types.at(static_cast<std::size_t>(parameter.type))},
                              {"low", parameter.low},
                              {"high", parameter.high},
                              {"choices", texts(parameter.choices)},
                              {"value", parameter.value}});
}

Variant describe_material(const Material& material) {
  return Variant::dictionary({{"shading", static_cast<int>(material.shading)},
                              {"blend", static_cast<int>(material.blend)},
                              {"double_sided", material.double_sided},
                              {"crisp", material.crisp},
                              {"base_color", material.color},
                              {"emissive", material.emissive},
                              {"emissive_strength", material.emissive_strength},
                              {"metallic", material.metallic},
                              {"roughness", material.roughness},
                              {"rim", material.rim},
                              {"alpha_cutoff", material.alpha_cutoff},
                              {"occlusion_strength", material.occlusion_strength},
                              {"transmission", material.transmission},
                              {"ior", material.ior},
                              {"thickness", material.thickness},
                              {"attenuation_color", material.attenuation_color},
                              {"attenuation_distance", material.attenuation_distance},
                              {"softness", material.softness},
                              {"base_map", material.texture},
                              {"normal_map", material.normal_texture},
                              {"metal_roughness_map", material.metal_roughness_texture},
                              {"emissive_map", material.emissive_texture},
                              {"occlusion_map", material.occlusion_texture},
                              {"transmission_map", material.transmission_texture}});
}

} // namespace

Variant describe(const Diagnostic& diagnostic) {
  return Variant::dictionary({{"is_error", diagnostic.severity == Severity::Error},
                              {"pointer", diagnostic.pointer},
                              {"message", diagnostic.message}});
}

Variant describe(const Preset& preset) {
  const auto slot = [](const TextureSlot& texture) {
    return Variant::dictionary({{"name", texture.name}, {"path", texture.path}, {"capture", texture.capture}});
  };
  const auto file = [](const SoundSlot& sound) { return sound.path; };
  return Variant::dictionary({{"actors", texts(preset.actors())},
                              {"anchors", texts(preset.anchors())},
                              {"points", texts(preset.points())},
                              {"events", texts(preset.events())},
                              {"models", texts(preset.models())},
                              {"textures", Variant::array_of(preset.textures(), slot)},
                              {"sounds", Variant::array_of(preset.sounds(), file)},
                              {"parameters", Variant::array_of(preset.parameters(), describe_parameter)}});
}

Variant describe(const Draw& draw) {
  return Variant::dictionary({{"actor", draw.actor},
                              {"layer", static_cast<int>(draw.layer)},
                              {"is_sheet", draw.eye_distance > 0},
                              {"depth_test", draw.depth_test},
                              {"depth_write", draw.depth_write},
                              {"wrap", static_cast<int>(draw.wrap)},
                              {"mesh", draw.mesh != nullptr ? draw.mesh_id : 0},
                              {"section", draw.mesh != nullptr ? section_of(draw) : 0},
                              {"copies", draw.poses.size()},
                              {"clip", draw.clip},
                              {"material", describe_material(draw.material)},
                              {"model_materials", Variant::array_of(draw.model_materials, describe_material)}});
}

Variant describe(const Feedback& feedback) {
  const auto anchor = [](const AnchorFeedback& each) {
    return Variant::dictionary({{"scale", each.scale}, {"arrivals", each.arrivals}, {"paid", each.paid}});
  };
  return Variant::dictionary({{"camera_offset", feedback.camera_offset},
                              {"camera_turn", feedback.camera_turn},
                              {"fov_offset", feedback.fov_offset},
                              {"time_scale", feedback.time_scale},
                              {"anchors", Variant::array_of(feedback.anchors, anchor)}});
}

Variant describe(const Shard& shard, const Body& body, std::size_t index) {
  return Variant::dictionary({{"index", index},
                              {"hull", Variant::packed<Vec3>(shard.hull, "to_vector3_array")},
                              {"position", body.pose.position},
                              {"rotation", body.pose.rotation},
                              {"scale", body.pose.scale},
                              {"mass", body.mass},
                              {"delay", body.delay},
                              {"velocity", body.velocity},
                              {"spin", body.spin}});
}

Variant describe(const Mesh& mesh, const Section& section) {
  constexpr auto unused = std::numeric_limits<std::int32_t>::max();
  std::vector<std::int32_t> renumbered(mesh.vertices.size(), unused);
  std::vector<std::int32_t> indices;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<Vec2> ids;
  std::vector<Color> colors;
  for (const std::uint32_t index : std::span(mesh.indices).subspan(section.indices.first, section.indices.count)) {
    if (renumbered[index] == unused) {
      renumbered[index] = static_cast<std::int32_t>(positions.size());
      const auto& [position, normal, uv, color, piece] = mesh.vertices[index];
      positions.push_back(position);
      // Godot packs normals in a form that has no zero.
      normals.push_back(normal == Vec3{} ? Vec3{0, 0, 1} : normal);
      uvs.push_back(uv);
      ids.push_back({static_cast<float>(piece), static_cast<float>(index)});
      colors.push_back({color[0] / 255.0F, color[1] / 255.0F, color[2] / 255.0F, color[3] / 255.0F});
    }
    indices.push_back(renumbered[index]);
    if (indices.size() % 3 == 0) {
      std::swap(indices.end()[-1], indices.end()[-2]);
    }
  }
  return Variant::dictionary({{"positions", Variant::packed<Vec3>(positions, "to_vector3_array")},
                              {"normals", Variant::packed<Vec3>(normals, "to_vector3_array")},
                              {"uvs", Variant::packed<Vec2>(uvs, "to_vector2_array")},
                              {"ids", Variant::packed<Vec2>(ids, "to_vector2_array")},
                              {"colors", Variant::packed<Color>(colors, "to_color_array")},
                              {"indices", Variant::packed<std::int32_t>(indices, "to_int32_array")}});
}

} // namespace kakera::godot
