#include "render/environment.hpp"

#include "authoring/color.hpp"
#include "importer/pixels.hpp"
#include "platform/recent.hpp"
#include "render/skies.hpp"

#include <mutex>

namespace kakera::render {
namespace {

constexpr int mirror_side = 256;
constexpr int glossy_side = 64;
constexpr int rough_side = 32;
constexpr QSize atlas_size(512, 256);
/// Half floats reach 65,504.
constexpr float brightest = 60000;

using Tile = std::vector<vec3>;

/// The point of the octahedron that a position in a map, in texels, shows. Its length is not 1.
vec3 octahedron_point(vec2 position, int side) {
  const vec2 at = position / static_cast<float>(side) * 2.0F - 1.0F;
  const float height = 1 - std::abs(at.x) - std::abs(at.y);
  const vec2 level = height < 0 ? (1.0F - glm::abs(vec2(at.y, at.x))) * glm::sign(at) : at;
  return {level.x, height, level.y};
}

vec3 texel_point(int index, int side) {
  return octahedron_point(vec2(glm::ivec2(index % side, index / side)) + 0.5F, side);
}

/// A small tile uses 31 texels each way, so that its edges and its middle each lie on one.
vec2 grid_point(int index) {
  return glm::min(vec2(glm::ivec2(index % rough_side, index / rough_side)) / (rough_side - 2.0F), 1.0F);
}

/// A texel's solid angle is proportional to this.
float weight_of(vec3 point) { return 1 / (glm::dot(point, point) * glm::length(point)); }

/// Averages `taps` x `taps` directions for each texel, so that a small, bright sun is not missed.
Tile sample_sky(const std::function<vec3(vec3)>& radiance, int taps) {
  Tile tile(std::size_t{mirror_side} * mirror_side, vec3(0));
  for (int y = 0; y < mirror_side * taps; ++y) {
    for (int x = 0; x < mirror_side * taps; ++x) {
      const vec3 light = radiance(glm::normalize(octahedron_point(vec2(x, y) + 0.5F, mirror_side * taps)));
      tile[y / taps * mirror_side + x / taps] += light / static_cast<float>(taps * taps);
    }
  }
  return tile;
}

Tile reduce(const Tile& mirror, int side) {
  std::vector<glm::vec4> sums(static_cast<std::size_t>(side) * side, glm::vec4(0));
  const int factor = mirror_side / side;
  for (int index = 0; index < std::ssize(mirror); ++index) {
    sums[index / mirror_side / factor * side + index % mirror_side / factor] +=
        glm::vec4(mirror[index], 1) * weight_of(texel_point(index, mirror_side));
  }
  Tile tile;
  for (const glm::vec4 sum : sums) {
    tile.push_back(vec3(sum) / sum.w);
  }
  return tile;
}

/// Weighs the whole sky by GGX, seen head-on. At roughness 1 that is the cosine alone, as for a matt surface.
Tile convolve(const Tile& sky, float roughness) {
  const float alpha2 = std::pow(roughness, 4.0F);
  std::vector<glm::vec4> texels;
  for (int index = 0; index < std::ssize(sky); ++index) {
    const vec3 point = texel_point(index, rough_side);
    texels.emplace_back(glm::normalize(point), weight_of(point));
  }
  Tile tile;
  for (int texel = 0; texel < std::ssize(sky); ++texel) {
    const vec3 normal = glm::normalize(octahedron_point(grid_point(texel), 1));
    glm::vec4 sum(0);
    for (std::size_t index = 0; index < texels.size(); ++index) {
      if (const float cosine = glm::dot(normal, vec3(texels[index])); cosine > 0) {
        const float lobe = (1 + cosine) / 2 * (alpha2 - 1) + 1;
        sum += glm::vec4(sky[index], 1) * (texels[index].w * cosine / (lobe * lobe));
      }
    }
    tile.push_back(vec3(sum) / sum.w);
  }
  return tile;
}

/// Integrates GGX over the hemisphere, apart for what scales the head-on reflectance and what is added to it.
vec3 reflectance_terms(float facing, float roughness) {
  constexpr int samples = 128;
  const float alpha2 = std::pow(roughness, 4.0F);
  const vec3 to_eye(std::sqrt(1 - facing * facing), 0, facing);
  vec2 sum(0);
  for (int i = 0; i < samples; ++i) {
    const float fraction = (static_cast<float>(i) + 0.5F) / samples;
    const float aligned = std::sqrt((1 - fraction) / (1 + (alpha2 - 1) * fraction));
    const float across = std::sqrt(saturate(1 - aligned * aligned));
    const float golden_turns = 2.39996F * static_cast<float>(i);
    const vec3 halfway(across * std::cos(golden_turns), across * std::sin(golden_turns), aligned);
    const float toward = glm::dot(to_eye, halfway);
    if (const float lit = 2 * toward * halfway.z - facing; lit > 0) {
      const float visible = 0.5F / (lit * std::sqrt(facing * facing * (1 - alpha2) + alpha2) +
                                    facing * std::sqrt(lit * lit * (1 - alpha2) + alpha2));
      const float fresnel = std::pow(1 - saturate(toward), 5.0F);
      sum += vec2(1 - fresnel, fresnel) * (4 * visible * lit * toward / aligned);
    }
  }
  sum /= samples;
  return {sum / std::max(sum.x + sum.y, 1.0F), 0};
}

const Tile& reflectance_tile() {
  static const Tile tile = [] {
    Tile made;
    for (int index = 0; index < rough_side * rough_side; ++index) {
      const vec2 at = grid_point(index);
      made.push_back(reflectance_terms(std::max(at.x, 0.005F), at.y));
    }
    return made;
  }();
  return tile;
}

void set_light(QImage& image, int x, int y, vec3 light) {
  reinterpret_cast<glm::vec4*>(image.scanLine(y))[x] = glm::vec4(glm::min(light, brightest), 1);
}

vec3 light_at(const importer::Image& image, int x, int y) {
  const std::size_t pixel = importer::held_index(image, std::min(x, image.width - 1), std::min(y, image.height - 1));
  vec3 light;
  for (int i = 0; i < 3; ++i) {
    light[i] = image.radiance.empty() ? to_linear(static_cast<float>(image.rgba[4 * pixel + i]) / 255)
                                      : image.radiance[3 * pixel + i];
  }
  return glm::min(light, 1e7F);
}

QImage panorama_pixels(const importer::Image& image) {
  const int step = (std::max(image.width, image.height) + 4095) / 4096;
  QImage pixels(std::max(image.width / step, 1), std::max(image.height / step, 1), QImage::Format_RGBA32FPx4);
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      set_light(pixels, x, y, light_at(image, x * step, y * step));
    }
  }
  return pixels;
}

Tile mirror_tile(const stage::Lighting& lighting) {
  if (!lighting.environment) {
    return sample_sky([&](vec3 direction) { return radiance_of(lighting.sky, direction); }, 1);
  }
  const importer::Image& image = *lighting.environment;
  const auto radiance = [&](vec3 direction) {
    const glm::ivec2 pixel(panorama_point(direction) * vec2(image.width, image.height));
    return light_at(image, pixel.x, pixel.y);
  };
  return sample_sky(radiance, std::clamp(image.width / 400, 1, 8));
}

Environment prefilter(const stage::Lighting& lighting, std::uint64_t id) {
  const Tile mirror = mirror_tile(lighting);
  const Tile small = reduce(mirror, rough_side);
  const Tile diffuse = convolve(small, 1);
  QImage atlas(atlas_size, QImage::Format_RGBA32FPx4);
  atlas.fill(0);
  int left = 0;
  // At roughness 0.2 a reflection is about as wide as a texel of its tile, so that one needs no convolution.
  for (const Tile& tile : {mirror, reduce(mirror, glossy_side), convolve(small, 0.4F), convolve(small, 0.6F),
                           convolve(small, 0.8F), diffuse, diffuse, reflectance_tile()}) {
    const auto side = static_cast<int>(std::lround(std::sqrt(tile.size())));
    for (int index = 0; index < side * side; ++index) {
      set_light(atlas, left + index % side, index / side, tile[index]);
    }
    left += side;
  }
  constexpr int middle = (rough_side / 2 - 1) * (rough_side + 1);
  Environment made{.atlas = {qHashMulti(1, id), [atlas] { return atlas; }}, .floor_light = diffuse[middle]};
  if (const auto image = lighting.environment) {
    made.panorama = {qHashMulti(2, id), [image] { return panorama_pixels(*image); }};
  }
  return made;
}

} // namespace

Environment environment_of(const stage::Lighting& lighting) {
  static std::mutex mutex;
  static Recent<std::uint64_t, Environment> recent(6);
  const std::uint64_t id = lighting.environment ? lighting.environment->hash : static_cast<std::uint64_t>(lighting.sky);
  const std::lock_guard lock(mutex);
  return recent.find_or(id, [&] { return prefilter(lighting, id); });
}

} // namespace kakera::render
