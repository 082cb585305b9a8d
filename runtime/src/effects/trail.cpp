#include "effects/trail.hpp"

namespace kakera {
namespace {

constexpr std::uint32_t most_trails = 1000;
constexpr std::uint32_t joints = Trails::Path().size();
constexpr std::uint32_t ribbon_vertices = 3 * joints;
constexpr std::uint32_t ribbon_indices = 12 * (joints - 1);

} // namespace

Trails::Trails(std::uint32_t copies, const Gradient& color, Mixing mixing, Workshop& workshop)
    : most_(glm::min(copies, most_trails)), mixing_(mixing),
      slate_(workshop.reserve({.pieces = 1, .vertices = std::size_t{most_} * ribbon_vertices, .ranges = 1})) {
  for (std::uint32_t joint = 0; joint < joints; ++joint) {
    colors_[joint] = color(static_cast<float>(joint) / (joints - 1));
  }
  ribbons_.mesh.vertices.resize(std::size_t{most_} * ribbon_vertices);
  for (std::uint32_t i = 0; i < most_ * ribbon_vertices; ++i) {
    if (i % 3 != 2 && i % ribbon_vertices < ribbon_vertices - 3) {
      ribbons_.mesh.indices.insert(ribbons_.mesh.indices.end(), {i, i + 1, i + 4, i, i + 4, i + 3});
    }
  }
  ribbons_.end_section();
  workshop.offer(ribbons_);
}

void Trails::lay(Canvas& canvas, Layer layer, std::uint32_t ribbon, const Path& path, float width,
                 float opacity) const {
  const Lens& lens = canvas.lens;
  Vertex* vertex = &canvas.slates[slate_].vertices[std::size_t{ribbon} * ribbon_vertices];
  const float head_depth = lens.depth(path[0]);
  vec3 center = path[0];
  for (std::uint32_t joint = 0; joint < joints; ++joint) {
    // Where the path comes near the camera the trail stops, or it would fill the screen.
    const bool ahead = lens.orthographic || lens.depth(path[joint]) > head_depth / 4;
    center = ahead && is_place(path[joint]) ? path[joint] : center;
    const vec3 way = path[joint == 0 ? 0 : joint - 1] - path[glm::min(joint + 1, joints - 1)];
    const vec3 sight = lens.orthographic ? lens.forward : center - lens.position;
    const float taper = ahead ? 1 - 0.8F * static_cast<float>(joint) / (joints - 1) : 0;
    const vec3 side = is_place(way) ? direction_or(glm::cross(way, sight), vec3(0)) * (width * taper / 2) : vec3(0);
    const Color color = colors_[joint];
    for (const float across : {-1.0F, 0.0F, 1.0F}) {
      const vec3 place = center + side * across;
      *vertex++ = {.position = plain(layer == Layer::World ? place : vec3(lens.pixel(place), 0)),
                   .color = {to_byte(color.r), to_byte(color.g), to_byte(color.b),
                             to_byte(across == 0 ? color.a * opacity : 0)}};
    }
  }
}

void Trails::finish(Canvas& canvas, Layer layer, std::uint32_t count) const {
  if (count == 0) {
    return;
  }
  Slate& slate = canvas.slates[slate_];
  slate.ranges[0] = {0, count * ribbon_indices};
  Draw& draw = canvas.add(layer, {.blend = blend_of(mixing_), .double_sided = true}, ribbons_);
  draw.depth_test = layer == Layer::World;
  draw.vertices = std::span(slate.vertices).first(std::size_t{count} * ribbon_vertices);
  draw.ranges = slate.ranges;
  draw.poses = slate.poses;
  draw.tints = slate.tints;
}

} // namespace kakera
