#include "exporter/gltf_materials.hpp"

#include "authoring/color.hpp"
#include "authoring/math.hpp"
#include "exporter/frames.hpp"
#include "importer/pixels.hpp"

namespace kakera::exporter {
namespace {

std::vector<double> linear_rgb(const Color& color) {
  return {saturate(to_linear(color.r)), saturate(to_linear(color.g)), saturate(to_linear(color.b))};
}

std::string as_png(const importer::Image& image) {
  const importer::AllPixels full(image);
  return encode_png(QImage(full->rgba.data(), image.width, image.height, QImage::Format_RGBA8888));
}

} // namespace

int GltfMaterials::image_for(const importer::Image& image) {
  const auto [entry, added] = images_.try_emplace(image.hash, file_.model.images.size());
  if (added) {
    const std::string bytes = image.ending == ".webp" ? as_png(image) : image.bytes;
    tinygltf::Image& made = file_.model.images.emplace_back();
    made.mimeType = image.ending == ".jpg" ? "image/jpeg" : "image/png";
    made.bufferView = file_.add_view(bytes.data(), bytes.size(), 0);
  }
  return entry->second;
}

/// Two materials may share an image and still wrap or filter it differently.
int GltfMaterials::texture_for(const importer::Image& image, Wrap wrap, bool crisp) {
  constexpr std::array wraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT,
                             TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE};
  tinygltf::Sampler sampler;
  sampler.wrapS = sampler.wrapT = wraps[static_cast<std::size_t>(wrap)];
  sampler.magFilter = crisp ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
  sampler.minFilter = crisp ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
  tinygltf::Texture texture;
  texture.source = image_for(image);
  texture.sampler = find_or_add(file_.model.samplers, sampler);
  return find_or_add(file_.model.textures, texture);
}

void GltfMaterials::add_extensions(const Material& source, int transmission_texture, tinygltf::Material& material) {
  using tinygltf::Value;
  const auto add = [&](const std::string& name, Value::Object fields) {
    material.extensions[name] = Value(std::move(fields));
    find_or_add(file_.model.extensionsUsed, name);
  };
  const auto number = [](double value) { return Value(value); };
  if (source.shading == Shading::Unlit) {
    add("KHR_materials_unlit", {});
    return;
  }
  if (source.emissive_strength != 1) {
    add("KHR_materials_emissive_strength", {{"emissiveStrength", number(source.emissive_strength)}});
  }
  if (source.ior != Material().ior) {
    add("KHR_materials_ior", {{"ior", number(source.ior)}});
  }
  if (source.transmission <= 0) {
    return;
  }
  Value::Object transmission{{"transmissionFactor", number(source.transmission)}};
  if (transmission_texture >= 0) {
    transmission["transmissionTexture"] = Value(Value::Object{{"index", Value(transmission_texture)}});
  }
  add("KHR_materials_transmission", std::move(transmission));
  Value::Object volume{{"thicknessFactor", number(source.thickness)}};
  if (source.attenuation_distance > 0) {
    const std::vector<double> tint = linear_rgb(source.attenuation_color);
    volume["attenuationDistance"] = number(source.attenuation_distance);
    volume["attenuationColor"] = Value(Value::Array{number(tint[0]), number(tint[1]), number(tint[2])});
  }
  if (source.thickness > 0) {
    add("KHR_materials_volume", std::move(volume));
  }
}

tinygltf::Material GltfMaterials::convert(const Material& source, Images images, Wrap wrap) {
  const auto texture = [&](int index) {
    return index == no_texture || !images[index] ? -1 : texture_for(*images[index], wrap, source.crisp);
  };
  tinygltf::Material material;
  auto& pbr = material.pbrMetallicRoughness;
  const double opacity = source.shading == Shading::Glass ? saturate(0.3 + 0.7 * source.rim) : 1;
  pbr.baseColorFactor = linear_rgb(source.color);
  pbr.baseColorFactor.push_back(source.color.a * opacity);
  pbr.baseColorTexture.index = texture(source.texture);
  pbr.metallicRoughnessTexture.index = texture(source.metal_roughness_texture);
  pbr.metallicFactor = source.metallic;
  pbr.roughnessFactor = source.shading == Shading::Glass ? 0.1 : source.roughness;
  material.normalTexture.index = texture(source.normal_texture);
  material.emissiveFactor = linear_rgb(source.emissive);
  material.doubleSided = source.double_sided;
  material.emissiveTexture.index = texture(source.emissive_texture);
  material.occlusionTexture.index = texture(source.occlusion_texture);
  material.occlusionTexture.strength = source.occlusion_strength;
  // A frame blends refracting glass only for the sake of hosts that cannot refract.
  const bool refracts = source.transmission > 0;
  const bool blends = source.blend != Blend::Opaque && (!refracts || source.color.a < 1);
  material.alphaMode = blends ? "BLEND" : (source.alpha_cutoff > 0 ? "MASK" : "OPAQUE");
  material.alphaCutoff = material.alphaMode == "MASK" ? source.alpha_cutoff : 0.5;
  add_extensions(source, refracts ? texture(source.transmission_texture) : -1, material);
  return material;
}

} // namespace kakera::exporter
