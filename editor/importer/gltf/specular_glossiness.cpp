#include "importer/gltf/specular_glossiness.hpp"

#include "authoring/color.hpp"
#include "importer/pixels.hpp"

namespace kakera::importer::gltf {
namespace {

/// This is how much a dielectric reflects head-on.
constexpr float dielectric = 0.04F;

vec3 linear(Color color) { return {to_linear(color.r), to_linear(color.g), to_linear(color.b)}; }
float brightness(vec3 light) { return std::sqrt(glm::dot(light * light, vec3(0.299F, 0.587F, 0.114F))); }

struct MetalRough {
  Color color;
  float metallic = 0;
};

/// Both workflows must give the same diffuse and specular light, which is a quadratic equation in the metalness.
MetalRough solve(Color diffuse_color, Color specular_color) {
  const vec3 specular = linear(specular_color);
  const vec3 diffuse = linear(diffuse_color) * (1 - longest(specular)) / (1 - dielectric);
  const float b = brightness(diffuse) + brightness(specular) - 2 * dielectric;
  const float c = dielectric - brightness(specular);
  const float metallic = c < 0 ? saturate((std::sqrt(b * b - 4 * dielectric * c) - b) / (2 * dielectric)) : 0;
  const vec3 base = glm::mix(diffuse / glm::max(1 - metallic, 1e-4F),
                             (specular - dielectric * (1 - metallic)) / glm::max(metallic, 1e-4F), metallic * metallic);
  return {{to_srgb(saturate(base.r)), to_srgb(saturate(base.g)), to_srgb(saturate(base.b)), diffuse_color.a}, metallic};
}

/// The nearest texel. No image is white.
Color texel_of(const Image* image, const Image& grid, int x, int y) {
  if (image == nullptr) {
    return {};
  }
  const std::size_t row = std::size_t{1} * y * image->height / grid.height;
  const std::uint8_t* bytes = &image->rgba[4 * (row * image->width + std::size_t{1} * x * image->width / grid.width)];
  return {bytes[0] / 255.0F, bytes[1] / 255.0F, bytes[2] / 255.0F, bytes[3] / 255.0F};
}

/// A glTF factor multiplies its texture in linear light.
Color times(Color factor, Color texel) {
  const vec3 light = linear(factor) * linear(texel);
  return {to_srgb(light.r), to_srgb(light.g), to_srgb(light.b), factor.a * texel.a};
}

int add_image(Model& model, Image image) {
  encode_as_png(image);
  model.images.push_back(std::make_shared<Image>(std::move(image)));
  return static_cast<int>(model.images.size()) - 1;
}

} // namespace

void from_specular_glossiness(const SpecularGlossiness& factors, Model& model, Material& material) {
  const auto image_at = [&](int index) { return index == no_texture ? nullptr : model.images[index].get(); };
  const Image* diffuse = image_at(material.texture);
  const Image* specular = image_at(material.metal_roughness_texture);
  const MetalRough untextured = solve(factors.diffuse, factors.specular);
  if (specular == nullptr && (diffuse == nullptr || untextured.metallic == 0)) {
    material.color = untextured.color;
    material.metallic = untextured.metallic;
    material.roughness = 1 - factors.glossiness;
    return;
  }
  std::optional<AllPixels> all_diffuse;
  std::optional<AllPixels> all_specular;
  diffuse = diffuse != nullptr ? &*all_diffuse.emplace(*diffuse) : nullptr;
  specular = specular != nullptr ? &*all_specular.emplace(*specular) : nullptr;
  const Image& largest =
      specular == nullptr || (diffuse != nullptr && diffuse->width > specular->width) ? *diffuse : *specular;
  Image base{largest.name + "-base", largest.width, largest.height};
  Image finish{largest.name + "-metal-roughness", largest.width, largest.height};
  for (int y = 0; y < base.height; ++y) {
    for (int x = 0; x < base.width; ++x) {
      const Color gloss = texel_of(specular, base, x, y);
      const auto [color, metallic] =
          solve(times(factors.diffuse, texel_of(diffuse, base, x, y)), times(factors.specular, gloss));
      base.rgba.insert(base.rgba.end(), {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)});
      finish.rgba.insert(finish.rgba.end(), {255, to_byte(1 - factors.glossiness * gloss.a), to_byte(metallic), 255});
    }
  }
  material.color = {};
  material.texture = add_image(model, std::move(base));
  material.metallic = untextured.metallic;
  material.roughness = 1 - factors.glossiness;
  if (specular != nullptr) {
    material.metal_roughness_texture = add_image(model, std::move(finish));
    material.metallic = material.roughness = 1;
  }
}

} // namespace kakera::importer::gltf
