#include "effects/figures.hpp"

#include "effects/explode.hpp"
#include "effects/sheet.hpp"

namespace kakera {
namespace {

class ModelFigure : public Figure {
public:
  ModelFigure(const Node& node, const Actor& actor, Workshop& workshop)
      : settings_(settings_of<ModelSettings>(node)), assets_(actor.assets),
        materials_(model_materials(assets_, workshop.assets,
                                   actor.breaker != nullptr ? explosion_of(actor)->glass() : Glass{})),
        slate_(workshop.reserve({.draws = all_layers.size(),
                                 .pieces = actor.copies(),
                                 .solid_pieces = actor.copies(),
                                 .numbers = actor.copies()})) {}

  float size(const Copy& /*copy*/) const override { return assets_.size; }

  void draw(Canvas& canvas, std::span<const Copy> copies) const override {
    Slate& slate = canvas.slates[slate_];
    std::size_t end = 0;
    for (const Layer layer : all_layers) {
      const std::size_t first = end;
      bool flattened = layer != Layer::World;
      bool faded = false;
      for (const Copy& copy : copies) {
        if (copy.layer == layer && copy.visible()) {
          const mat4x3 world = copy.pose.matrix();
          slate.poses[end] = plain(canvas.drawn_matrix(copy, world));
          slate.solid_poses[end] = plain(solid_matrix(copy, world));
          slate.tints[end] = copy.tint;
          slate.numbers[end++] = static_cast<float>(settings_.clip_time(copy.time, assets_.clip_duration));
          flattened = flattened || copy.flattening;
          faded = faded || copy.tint.a < 1;
        }
      }
      if (end == first) {
        continue;
      }
      Draw& draw = canvas.add(layer, {.shading = Shading::Lit, .blend = faded ? Blend::Alpha : Blend::Opaque});
      draw.poses = std::span(slate.poses).subspan(first, end - first);
      draw.solid_poses = std::span(slate.solid_poses).subspan(first, flattened ? end - first : 0);
      draw.tints = std::span(slate.tints).subspan(first, end - first);
      draw.clip_times = std::span(slate.numbers).subspan(first, end - first);
      draw.clip = settings_.clip;
      draw.model_materials = materials_;
      draw.uv_offset = plain(copies[0].uv_offset);
      draw.wrap = copies[0].wrap.value_or(Wrap::Repeat);
    }
  }

private:
  ModelSettings settings_;
  const ActorAssets& assets_;
  std::vector<Material> materials_;
  std::size_t slate_;
};

class SpriteFigure : public Figure {
public:
  SpriteFigure(const Node& node, const Actor& actor, Workshop& workshop) : sprites_(node, actor, workshop) {}

  float size(const Copy& /*copy*/) const override { return sprites_.height(); }
  void face(Copy& copy, const Lens& lens) const override { face_camera(copy, lens); }
  void draw(Canvas& canvas, std::span<const Copy> copies) const override { sprites_.draw(canvas, copies); }

private:
  Sprites sprites_;
};

} // namespace

std::unique_ptr<Figure> make_figure(const Node& node, Actor& actor, Actor* source, Workshop& workshop) {
  if (node.kind == "model") {
    return std::make_unique<ModelFigure>(node, actor, workshop);
  }
  if (node.kind == "sprite") {
    return std::make_unique<SpriteFigure>(node, actor, workshop);
  }
  if (node.kind == "debris") {
    return make_debris(node, actor, *source, workshop);
  }
  return std::make_unique<Sheet>(node, actor, workshop);
}

Material as_glass(Material material, const Glass& glass) {
  material.shading = Shading::Glass;
  material.blend = Blend::Alpha;
  material.color = material.color * glass.color;
  material.rim = glass.rim;
  material.double_sided = true;
  return material;
}

std::vector<Material> model_materials(const ActorAssets& model, const Assets& assets, const Glass& glass) {
  std::vector<Material> materials;
  for (const SurfaceSettings& surface : model.surfaces) {
    const Material own{.shading = surface.shading,
                       .blend = surface.blend,
                       .color = surface.color,
                       .emissive = surface.emissive,
                       .texture = assets.slot_of(surface.texture),
                       .normal_texture = assets.slot_of(surface.normal_texture),
                       .metal_roughness_texture = assets.slot_of(surface.metal_roughness_texture),
                       .metallic = surface.metallic,
                       .roughness = surface.roughness,
                       .alpha_cutoff = surface.alpha_cutoff,
                       .double_sided = surface.double_sided,
                       .crisp = surface.crisp};
    const bool clear = surface.look == SurfaceLook::Glass || (surface.look == SurfaceLook::Effect && glass.everywhere);
    materials.push_back(clear ? as_glass(own, glass) : own);
  }
  // Through glass, the backs of the other materials show too.
  if (std::any_of(materials.begin(), materials.end(), [](auto& each) { return each.shading == Shading::Glass; })) {
    for (Material& material : materials) {
      material.double_sided = true;
    }
  }
  return materials;
}

void face_camera(Copy& copy, const Lens& lens) {
  quat facing = lens.rotation;
  if (copy.heading != vec3(0)) {
    const vec2 way = lens.pixel(copy.pose.position + copy.heading) - lens.pixel(copy.pose.position);
    facing = facing * glm::angleAxis(std::atan2(-way.y, way.x), z_axis);
  }
  copy.pose.rotation = facing * copy.pose.rotation;
}

Sprites::Sprites(const Node& node, const Actor& actor, Workshop& workshop)
    : settings_(settings_of<SpriteSettings>(node)), material_{.blend = blend_of(settings_.blend),
                                                              .texture = actor.assets.texture,
                                                              .double_sided = true,
                                                              .crisp = settings_.crisp},
      aspect_(actor.assets.aspect * settings_.frame_rows / settings_.frame_columns),
      quads_(make_quads(actor.copies())) {
  workshop.offer(quads_);
  const bool flips = settings_.frame_columns * settings_.frame_rows > 1;
  slate_ = workshop.reserve({.draws = all_layers.size(),
                             .pieces = actor.copies(),
                             .vertices = flips ? std::size_t{4} * actor.copies() : 0,
                             .ranges = all_layers.size()});
}

void Sprites::turn_page(std::span<Vertex> quad, const Copy& copy) const {
  const int columns = settings_.frame_columns;
  const double pages = std::floor(glm::max(copy.time, 0.0) * settings_.frames_per_second + 1e-6) + 3.0 * copy.index;
  const auto page = static_cast<int>(std::fmod(pages, columns * settings_.frame_rows));
  const vec2 corner(glm::ivec2(page % columns, page / columns));
  for (Vertex& vertex : quad) {
    vertex.uv = plain((corner + to_glm(vertex.uv)) / vec2(columns, settings_.frame_rows));
  }
}

void Sprites::draw(Canvas& canvas, std::span<const Copy> copies) const {
  Slate& slate = canvas.slates[slate_];
  std::uint32_t end = 0;
  for (const Layer layer : all_layers) {
    const std::uint32_t first = end;
    for (const Copy& copy : copies) {
      if (copy.layer != layer || !copy.visible() || copy.pose.scale.y == 0) {
        continue;
      }
      Transform pose = copy.pose;
      pose.scale *= vec3(aspect_, 1, 1) * settings_.size;
      slate.poses[end] = plain(canvas.drawn_matrix(copy, pose.matrix()));
      slate.tints[end] = copy.tint;
      if (!slate.vertices.empty()) {
        const auto quad = std::span(slate.vertices).subspan(4 * end, 4);
        std::copy_n(&quads_.mesh.vertices[4 * end], 4, quad.begin());
        turn_page(quad, copy);
      }
      ++end;
    }
    if (end > first) {
      IndexRange& range = slate.ranges[static_cast<std::size_t>(layer)];
      range = {6 * first, 6 * (end - first)};
      Draw& draw = canvas.add(layer, material_, quads_);
      draw.depth_test = layer == Layer::World;
      draw.ranges = {&range, 1};
      draw.poses = std::span(slate.poses).first(end);
      draw.tints = std::span(slate.tints).first(end);
      draw.vertices = std::span(slate.vertices).first(slate.vertices.empty() ? 0 : 4 * end);
      draw.wrap = Wrap::Clamp;
    }
  }
}

} // namespace kakera
