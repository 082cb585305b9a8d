#include "importer/texture_baking.hpp"

#include "importer/model_builder.hpp"
#include "importer/pixels.hpp"

#include <algorithm>

namespace kakera::importer {
namespace {

using glm::dvec2;
using glm::ivec2;
using glm::vec4;

constexpr double max_baked_side = 8192;
constexpr double max_texels = 4096.0 * 4096;
/// UVs that leave the unit square by no more than this are taken to lie in it.
constexpr float uv_tolerance = 1e-3F;
/// Each triangle is drawn this many texels too large, so that filtering at a seam finds no unset texel.
constexpr double padding = 2;
/// Overlapping UVs spoil a bake when more than this fraction of its texels would need two values.
constexpr double max_conflicts = 0.01;
constexpr float same_value = 16;

int wrapped(int texel, int size, Wrap wrap) {
  if (wrap == Wrap::Clamp) {
    return std::clamp(texel, 0, size - 1);
  }
  const int period = wrap == Wrap::Mirror ? 2 * size : size;
  const int within = (texel % period + period) % period;
  return within < size ? within : period - 1 - within;
}

vec4 texel_at(const Image& image, ivec2 at) {
  const std::uint8_t* texel = &image.rgba[4 * (static_cast<std::size_t>(at.y) * image.width + at.x)];
  return {texel[0], texel[1], texel[2], texel[3]};
}

void set_texel(Image& image, ivec2 at, vec4 value) {
  for (int channel = 0; channel < 4; ++channel) {
    image.rgba[4 * (static_cast<std::size_t>(at.y) * image.width + at.x) + channel] =
        static_cast<std::uint8_t>(std::clamp(value[channel] + 0.5F, 0.0F, 255.0F));
  }
}

dvec2 size_of(const Image& image) { return {image.width, image.height}; }

vec4 sample(const Image& image, dvec2 uv, std::array<Wrap, 2> wrap) {
  const dvec2 position = glm::clamp(uv * size_of(image) - 0.5, -1e9, 1e9);
  const ivec2 low(glm::floor(position));
  const vec2 t(position - dvec2(low));
  const auto at = [&](int x, int y) {
    return texel_at(image, {wrapped(low.x + x, image.width, wrap[0]), wrapped(low.y + y, image.height, wrap[1])});
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y);
}

/// Applies `matrix` to the sideways part of a normal map's texel.
vec4 transform_normal(vec4 texel, const glm::mat2& matrix) {
  const vec3 normal = vec3(texel) / 127.5F - 1.0F;
  return {(direction_or(vec3(matrix * vec2(normal), normal.z), z_axis) + 1.0F) * 127.5F, texel.a};
}

/// Returns nothing if the image would be too large.
std::optional<Image> blank_image(const Image& like, dvec2 size) {
  size = glm::max(glm::round(size), 1.0);
  if (!(size.x <= max_baked_side && size.y <= max_baked_side && size.x * size.y <= max_texels)) {
    return std::nullopt;
  }
  const ivec2 whole(size);
  return Image{like.name + "-baked", whole.x, whole.y, std::vector<std::uint8_t>(std::size_t{4} * whole.x * whole.y)};
}

int add_image(Model& model, Image image) {
  encode_as_png(image);
  model.images.push_back(std::make_shared<Image>(std::move(image)));
  return static_cast<int>(model.images.size()) - 1;
}

/// Draws what the binding's wrap modes show across the window.
std::optional<Image> unroll(const Image& source, const TextureBinding& binding, const UvWindow& window) {
  std::optional<Image> image = blank_image(source, size_of(source) * dvec2(window.size));
  for (int y = 0; image && y < image->height; ++y) {
    for (int x = 0; x < image->width; ++x) {
      const dvec2 uv = dvec2(window.origin) + (dvec2(x, y) + 0.5) / size_of(*image) * dvec2(window.size);
      set_texel(*image, {x, y}, sample(source, uv, binding.wrap));
    }
  }
  return image;
}

glm::dmat2 edges_of(std::span<const vec2> corners, std::size_t first) {
  return {dvec2(corners[first + 1] - corners[first]), dvec2(corners[first + 2] - corners[first])};
}

/// Rasterises a texture from its own UVs into another layout of the same triangles.
class Reprojection {
public:
  Reprojection(const Image& source, const TextureBinding& binding, std::span<const vec2> layout, const UvWindow& window)
      : source_(source), binding_(binding), layout_(layout), window_(window) {}

  /// Returns nothing if the layout overlaps itself, collapses to points, or needs too many texels.
  std::optional<Image> run() {
    double source_area = 0;
    double layout_area = 0;
    double collapsed_area = 0;
    for (std::size_t first = 0; first < layout_.size(); first += 3) {
      const double own = std::abs(glm::determinant(edges_of(binding_.corner_uvs, first)));
      const double target = std::abs(glm::determinant(edges_of(layout_, first)));
      source_area += own;
      layout_area += target;
      collapsed_area += target == 0 ? own : 0;
    }
    if (layout_area == 0 || collapsed_area > max_conflicts * source_area) {
      return std::nullopt;
    }
    // The result keeps the source's mean density of texels, or as little as half of it if it must.
    const double density = std::sqrt(source_area * source_.width * source_.height / layout_area);
    const dvec2 size = glm::max(dvec2(window_.size) * density, 64.0);
    image_ = blank_image(source_, size);
    if (!image_) {
      image_ = blank_image(source_, size / 2.0);
    }
    if (!image_) {
      return std::nullopt;
    }
    distances_.assign(image_->rgba.size() / 4, padding);
    for (int y = 0; y < image_->height; ++y) {
      for (int x = 0; x < image_->width; ++x) {
        set_texel(*image_, {x, y}, is_normal_map() ? vec4(128, 128, 255, 255) : texel_at(source_, {0, 0}));
      }
    }
    for (std::size_t first = 0; first < layout_.size(); first += 3) {
      draw_triangle(first);
    }
    return conflicts_ > max_conflicts * covered_ ? std::nullopt : std::move(image_);
  }

private:
  bool is_normal_map() const { return binding_.slot == &Material::normal_texture; }

  /// A normal map's X and Y follow its own UVs, so they turn with the layout. Its Y runs against V.
  static glm::mat2 tangent_change(const glm::dmat2& layout_to_source) {
    const auto unit = [](dvec2 v) { return glm::length(v) > 0 ? vec2(glm::normalize(v)) : vec2(0); };
    const glm::dmat2 gradients = glm::transpose(layout_to_source);
    return {unit(gradients[0]) * vec2(1, -1), unit(gradients[1]) * vec2(-1, 1)};
  }

  void draw_triangle(std::size_t first) {
    const auto corner = [&](std::size_t k) { return dvec2(window_.to_unit(layout_[first + k])) * size_of(*image_); };
    const dvec2 a = corner(0);
    const dvec2 b = corner(1);
    const dvec2 c = corner(2);
    const double area = std::abs(glm::determinant(glm::dmat2(b - a, c - a)));
    if (area == 0 || glm::determinant(edges_of(layout_, first)) == 0) {
      return;
    }
    const glm::dmat2 to_barycentric = glm::inverse(glm::dmat2(b - a, c - a));
    const glm::dvec3 heights = area / glm::dvec3(glm::distance(b, c), glm::distance(c, a), glm::distance(a, b));
    const glm::dmat2 source_edges = edges_of(binding_.corner_uvs, first);
    const glm::mat2 tangents = tangent_change(source_edges * glm::inverse(edges_of(layout_, first)));
    const ivec2 low(glm::max(glm::min(a, glm::min(b, c)) - padding, 0.0));
    const ivec2 high(glm::min(glm::max(a, glm::max(b, c)) + padding, size_of(*image_) - 1.0));
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const dvec2 weights = to_barycentric * (dvec2(x, y) + 0.5 - a);
        const glm::dvec3 outside = -heights * glm::dvec3(1 - weights.x - weights.y, weights);
        const double distance = std::max({outside.x, outside.y, outside.z});
        if (distance < padding) {
          const vec4 value = sample(source_, dvec2(binding_.corner_uvs[first]) + source_edges * weights, binding_.wrap);
          draw_texel({x, y}, static_cast<float>(distance), is_normal_map() ? transform_normal(value, tangents) : value);
        }
      }
    }
  }

  void draw_texel(ivec2 at, float distance, vec4 value) {
    constexpr float inside = -0.01F;
    float& nearest = distances_[static_cast<std::size_t>(at.y) * image_->width + at.x];
    if (distance < inside) {
      ++covered_;
      conflicts_ += nearest < inside && glm::distance(texel_at(*image_, at), value) > same_value ? 1 : 0;
    }
    if (distance < nearest) {
      nearest = distance;
      set_texel(*image_, at, value);
    }
  }

  const Image& source_;
  const TextureBinding& binding_;
  std::span<const vec2> layout_;
  const UvWindow& window_;
  std::optional<Image> image_;
  std::vector<float> distances_; ///< Each texel is this far outside the triangle that set it.
  double covered_ = 0;
  double conflicts_ = 0;
};

class Baker {
public:
  Baker(Model& model, Surface& surface, std::span<const TextureBinding> bindings)
      : model_(model), surface_(surface), layout_(bindings[0].corner_uvs) {
    for (const TextureBinding& binding : bindings) {
      if (binding.corner_uvs == layout_) {
        aligned_.push_back(&binding);
      } else {
        misaligned_.push_back(&binding);
      }
    }
    for (const vec2 uv : layout_) {
      low_ = glm::min(low_, glm::floor(uv + uv_tolerance));
      high_ = glm::max(high_, glm::ceil(uv - uv_tolerance));
    }
    high_ = glm::max(high_, low_ + 1.0F);
  }

  UvWindow run() {
    const UvWindow whole = square(low_, high_);
    if (!misaligned_.empty() && bake(whole, Wrap::Clamp, misaligned_)) {
      return whole;
    }
    for (const TextureBinding* binding : misaligned_) {
      warn(model_, "The " + std::string(binding->role) + " of the material \"" + surface_.name +
                       "\" is left out: its own UV set or texture transform cannot be fitted to the UVs of the " +
                       std::string(aligned_[0]->role) + ". Bake both to one UV layout.");
      surface_.material.*binding->slot = no_texture;
    }
    // A wrap mode matters only along an axis where the UVs leave the image.
    std::set<Wrap> needed;
    for (int axis = 0; axis < 2; ++axis) {
      for (const TextureBinding* binding : aligned_) {
        if (leaves_image(axis)) {
          needed.insert(binding->wrap[axis]);
        }
      }
    }
    surface_.wrap = needed.size() == 1 ? *needed.begin() : aligned_[0]->wrap[0];
    if (needed.size() <= 1) {
      return {};
    }
    if (const UvWindow tile = repeating_window(); bake(tile, Wrap::Repeat, {})) {
      return tile;
    }
    warn(model_,
         "The textures of the material \"" + surface_.name +
             "\" differ in wrapS and wrapT, over too wide a range of UVs to resample. The first wrapS is used.");
    return {};
  }

private:
  bool leaves_image(int axis) const { return low_[axis] < 0 || high_[axis] > 1; }
  const Image& image_of(const TextureBinding& binding) const { return *model_.images[surface_.material.*binding.slot]; }

  /// Shaders take tangents from the UVs, so a normal map keeps its strength only if both axes shrink alike.
  UvWindow square(vec2 low, vec2 high) const {
    const vec2 size = high - low;
    return {low, surface_.material.normal_texture == no_texture ? size : vec2(std::max(size.x, size.y))};
  }

  /// Spans a period of the textures along an axis, or all the UVs if a texture is clamped along it.
  UvWindow repeating_window() const {
    vec2 low(0);
    vec2 high(1);
    bool mirrored = false;
    for (int axis = 0; axis < 2; ++axis) {
      const auto any = [&](Wrap wrap) {
        return std::ranges::any_of(aligned_,
                                   [&](const TextureBinding* binding) { return binding->wrap[axis] == wrap; });
      };
      if (any(Wrap::Clamp)) {
        // The margin keeps filtering at one end from reaching around to the other.
        const auto texel = static_cast<float>(1 / size_of(image_of(*aligned_[0]))[axis]);
        low[axis] = low_[axis] - texel;
        high[axis] = high_[axis] + texel;
      } else if (any(Wrap::Mirror)) {
        high[axis] = 2;
        mirrored = true;
      }
    }
    UvWindow window = square(low, high);
    if (window.size != high - low) {
      const float period = mirrored ? 2 : 1;
      window.size = glm::ceil(window.size / period) * period;
    }
    return window;
  }

  /// Changes nothing unless every texture can be baked.
  bool bake(const UvWindow& window, Wrap wrap, std::span<const TextureBinding* const> reprojected) {
    std::vector<std::pair<const TextureBinding*, std::optional<Image>>> baked;
    for (const TextureBinding* binding : reprojected) {
      baked.emplace_back(binding, Reprojection(*AllPixels(image_of(*binding)), *binding, layout_, window).run());
    }
    for (const TextureBinding* binding : aligned_) {
      if (window.origin != vec2(0) || window.size != vec2(1)) {
        baked.emplace_back(binding, unroll(*AllPixels(image_of(*binding)), *binding, window));
      }
    }
    if (!std::ranges::all_of(baked, [](const auto& each) { return each.second.has_value(); })) {
      return false;
    }
    for (auto& [binding, image] : baked) {
      surface_.material.*binding->slot = add_image(model_, std::move(*image));
    }
    surface_.wrap = wrap;
    return true;
  }

  Model& model_;
  Surface& surface_;
  const std::vector<vec2>& layout_;
  std::vector<const TextureBinding*> aligned_, misaligned_;
  vec2 low_{INFINITY}, high_{-INFINITY}; ///< These whole numbers bound the layout.
};

} // namespace

UvWindow bake_textures(Model& model, Surface& surface, std::span<const TextureBinding> bindings) {
  return bindings.empty() ? UvWindow() : Baker(model, surface, bindings).run();
}

int scale_normal_map(Model& model, int image, float scale) {
  Image scaled = *AllPixels(*model.images[image]);
  scaled.name += "-scaled";
  for (int y = 0; y < scaled.height; ++y) {
    for (int x = 0; x < scaled.width; ++x) {
      set_texel(scaled, {x, y}, transform_normal(texel_at(scaled, {x, y}), glm::mat2(scale)));
    }
  }
  return add_image(model, std::move(scaled));
}

} // namespace kakera::importer
