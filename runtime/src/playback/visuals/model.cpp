#include "playback/visuals/model.hpp"

namespace kakera {

ModelVisual::ModelVisual(const Node& node, const Actor& actor, std::vector<Material> materials, BuildContext& context)
    : settings_(settings_of<ModelSettings>(node)), actor_(actor), assets_(actor.assets),
      materials_(std::move(materials)), buffers_(context.reserve({.draws = all_layers.size(),
                                                                  .pieces = actor.copies(),
                                                                  .solid_pieces = actor.copies(),
                                                                  .scalars = actor.copies()})) {}

double ModelVisual::clip_time(const Copy& copy) const {
  return actor_.given_clip_time.value_or(settings_.clip_time(copy.time, assets_.clip_duration));
}

void ModelVisual::draw(FrameBuilder& builder, std::span<const Copy> copies) const {
  DrawBuffers& buffers = builder.buffers[buffers_];
  std::size_t end = 0;
  for (const Layer layer : all_layers) {
    const std::size_t first = end;
    bool flattened = layer != Layer::World;
    bool faded = false;
    Color glow;
    for (const Copy& copy : copies) {
      if (copy.layer == layer && copy.visible() && !copy.broken && !copy.in_shards) {
        glow = end == first ? copy.glow : glow;
        const mat4x3 world = copy.pose.matrix();
        buffers.poses[end] = plain(builder.drawn_matrix(copy, world));
        buffers.solid_poses[end] = plain(solid_matrix(copy, world));
        buffers.tints[end] = copy.tint;
        buffers.scalars[end++] = static_cast<float>(clip_time(copy));
        flattened = flattened || copy.flattening;
        faded = faded || copy.tint.a < 1;
      }
    }
    if (end == first) {
      continue;
    }
    Draw& draw = builder.add(layer, {.shading = Shading::Lit, .blend = faded ? Blend::Alpha : Blend::Opaque});
    draw.poses = buffers.poses.subspan(first, end - first);
    draw.solid_poses = buffers.solid_poses.subspan(first, flattened ? end - first : 0);
    draw.tints = buffers.tints.subspan(first, end - first);
    draw.clip_times = buffers.scalars.subspan(first, end - first);
    draw.glow = glow;
    draw.clip = settings_.clip;
    draw.model_materials = materials_;
    draw.uv_offset = plain(copies[0].uv_offset);
    draw.wrap = copies[0].wrap.value_or(Wrap::Repeat);
  }
}

} // namespace kakera
