#include "effects/explode/lead_in.hpp"

#include "playback/materials.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// Each shard takes this fraction of the time that a change or a crack needs to cross the model.
constexpr float soft_edge = 0.35F;
/// The outer layers are this much larger, so that they do not fight the one below for depth.
constexpr float layer_lift = 1.006F;

constexpr Material light{.blend = Blend::Additive};

void color_glows(std::span<Draw> draws, Color color) {
  for (Draw& draw : draws) {
    if (draw.material == light) {
      draw.material.color = color;
      draw.glow = Draw().glow;
    }
  }
}

} // namespace

double LeadIn::seconds(const ExplodeSettings& settings) {
  return glm::max(settings.change_time > 0 ? settings.change_time + settings.change_hold : 0, settings.crack_glow_time);
}

LeadIn::LeadIn(const Breakable& model, BuildContext& context)
    : model_(model), changed_looks_(model.looks), own_looks_(model.looks), edge_looks_(model.looks.size(), {light}) {
  const vec3 impact = glm::mix(model.shards.low, model.shards.high, model.settings.impact);
  Range range{INFINITY, 0};
  for (const Shard& shard : model.shards.shards->shards) {
    const float distance = distances_.emplace_back(glm::distance(to_glm(shard.center), impact));
    range = {glm::min(range.low, distance), glm::max(range.high, distance)};
  }
  for (float& distance : distances_) {
    distance = (distance - range.low) / glm::max(range.high - range.low, 1e-9F);
  }
  const std::vector<Material> own = model_materials(model.actor.assets, context.assets, {});
  const std::vector<Section>& sections = model.shards.shards->mesh.sections;
  for (std::size_t section = 0; section < sections.size(); ++section) {
    if (sections[section].inner) {
      // A blended inner face is drawn only beside a crack.
      own_looks_[section] = {light};
      changed_looks_[section] = {light};
    } else if (sections[section].material < own.size()) {
      own_looks_[section].material = own[sections[section].material];
    }
  }
  painters_.reserve(model.actor.copies());
  for (std::uint32_t copy = 0; copy < model.actor.copies() && context.cost.within_limits(); ++copy) {
    painters_.push_back({{model.shards, changed_looks_, context},
                         {model.shards, own_looks_, context},
                         {model.shards, edge_looks_, context}});
  }
}

float LeadIn::reached(std::uint32_t shard, float spread) const {
  return model_.shards.shards->shards[shard].fixed ? 0
                                                   : smooth((spread - distances_[shard] * (1 - soft_edge)) / soft_edge);
}

void LeadIn::paint(FrameBuilder& builder, const Copy& copy, double left) const {
  const ExplodeSettings& settings = model_.settings;
  const bool changes = settings.change_time > 0;
  const float change = changes ? progress(settings.change_time + settings.change_hold - left, settings.change_time) : 1;
  const float cracking =
      settings.crack_glow_time > 0 ? progress(settings.crack_glow_time - left, settings.crack_glow_time) : 0;
  const Painters& painters = painters_[copy.index];
  const auto rig = model_.rig_pose(copy);
  const bool lit_by_solid_poses = copy.flattening || copy.layer != Layer::World;
  for (std::uint32_t shard = 0; shard < distances_.size(); ++shard) {
    const Shard& shape = model_.shards.shards->shards[shard];
    const float turned = shape.fixed ? smooth(change) : reached(shard, change);
    const float open = settings.crack_glow_width * reached(shard, cracking);
    const auto place = [&](const ShardPainter& painter, float size, bool shown, float opacity) {
      Transform own = model_.place(shard, rig);
      own.scale *= (1 - open) * size;
      const mat4x3 world = compose(compose(copy.pose.matrix(), own.matrix()), affine(mat3(1), -to_glm(shape.center)));
      DrawBuffers& buffers = painter.buffers(builder);
      buffers.shard_poses[shard] = {moved(world, to_glm(shape.center))};
      buffers.poses[shard] = plain(builder.drawn_matrix(copy, world));
      buffers.solid_poses[shard] = plain(solid_matrix(copy, world));
      buffers.tints[shard] = faded(copy.tint, opacity);
      const bool shows_cracks = open > 0 && &painter != &painters.edge;
      buffers.scalars[shard] =
          !shown ? shard_state::hidden : (shows_cracks ? shard_state::cracked : shard_state::in_place);
    };
    const bool turning = turned > 0 && turned < 1;
    place(painters.changed, 1, turned > 0, 1);
    place(painters.own, turning ? layer_lift : 1, turned < 1, 1 - turned);
    place(painters.edge, layer_lift * layer_lift, turning, 4 * turned * (1 - turned));
  }
  // Through glass every crack shows, and their light adds up.
  const bool is_clear = std::any_of(changed_looks_.begin(), changed_looks_.end(),
                                    [](const SectionLook& look) { return is_glass(look.material); });
  for (const ShardPainter* painter : {&painters.changed, &painters.own, &painters.edge}) {
    const std::size_t first = builder.draws.size();
    painter->paint(builder, copy.layer, copy, lit_by_solid_poses);
    color_glows(std::span(builder.draws).subspan(first), painter == &painters.edge
                                                             ? settings.change_color
                                                             : faded(settings.crack_glow_color, is_clear ? 0.2F : 1));
  }
}

} // namespace kakera
