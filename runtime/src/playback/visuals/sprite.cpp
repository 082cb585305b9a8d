#include "playback/visuals/sprite.hpp"

#include <algorithm>

namespace kakera {

void SpriteVisual::face(Copy& copy, const Lens& lens) const {
  quat facing = lens.rotation;
  if (copy.heading != vec3(0)) {
    const vec2 along = lens.pixel(copy.pose.position + copy.heading) - lens.pixel(copy.pose.position);
    facing = facing * glm::angleAxis(std::atan2(-along.y, along.x), z_axis);
  }
  copy.pose.rotation = facing * copy.pose.rotation;
}

SpriteVisual::SpriteVisual(const Node& node, const Actor& actor, BuildContext& context)
    : settings_(settings_of<SpriteSettings>(node)), material_{.blend = blend_of(settings_.blend),
                                                              .texture = actor.assets.texture,
                                                              .double_sided = true,
                                                              .crisp = settings_.crisp},
      aspect_(actor.assets.aspect * settings_.frame_rows / settings_.frame_columns),
      quads_(context.quads(actor.copies())) {
  if (const auto rows = static_cast<float>(actor.assets.pixel_rows); rows > 0) {
    // Smoothing reaches half a texel past a frame's edge. The nearest texel is wrong only through rounding.
    const vec2 texels = vec2(aspect_, 1) * (rows / static_cast<float>(settings_.frame_rows));
    inset_ = glm::min((settings_.crisp ? 0.02F : 0.5F) / texels, 0.5F);
  }
  const bool flips = settings_.frame_columns * settings_.frame_rows > 1;
  buffers_ = context.reserve({.draws = all_layers.size(),
                              .pieces = actor.copies(),
                              .vertices = flips ? std::size_t{4} * actor.copies() : 0,
                              .ranges = all_layers.size()});
}

void SpriteVisual::set_flipbook_frame(std::span<Vertex> quad, const Copy& copy) const {
  const vec2 corner(settings_.frame_at(copy.time, copy.index));
  for (Vertex& vertex : quad) {
    vertex.uv = plain((corner + glm::mix(inset_, 1.0F - inset_, to_glm(vertex.uv))) /
                      vec2(settings_.frame_columns, settings_.frame_rows));
  }
}

void SpriteVisual::draw(FrameBuilder& builder, std::span<const Copy> copies) const {
  DrawBuffers& buffers = builder.buffers[buffers_];
  std::uint32_t end = 0;
  for (const Layer layer : all_layers) {
    const std::uint32_t first = end;
    Color glow;
    for (const Copy& copy : copies) {
      if (copy.layer != layer || !copy.visible() || copy.broken || copy.pose.scale.y == 0) {
        continue;
      }
      glow = end == first ? copy.glow : glow;
      Transform pose = copy.pose;
      pose.scale *= vec3(aspect_, 1, 1) * settings_.size;
      buffers.poses[end] = plain(builder.drawn_matrix(copy, pose.matrix()));
      buffers.tints[end] = copy.tint;
      if (!buffers.vertices.empty()) {
        const auto quad = buffers.vertices.subspan(4 * end, 4);
        std::copy_n(&quads_.mesh.vertices[4 * end], 4, quad.begin());
        set_flipbook_frame(quad, copy);
      }
      ++end;
    }
    if (end > first) {
      IndexRange& range = buffers.ranges[static_cast<std::size_t>(layer)];
      range = {6 * first, 6 * (end - first)};
      Draw& draw = builder.add(layer, material_, quads_);
      draw.depth_test = layer == Layer::World;
      draw.ranges = {&range, 1};
      draw.poses = buffers.poses.first(end);
      draw.tints = buffers.tints.first(end);
      draw.vertices = buffers.vertices.first(buffers.vertices.empty() ? 0 : 4 * end);
      draw.glow = glow;
      draw.wrap = Wrap::Clamp;
    }
  }
}

} // namespace kakera
