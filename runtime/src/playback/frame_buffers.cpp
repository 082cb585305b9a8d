#include "playback/frame_buffers.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// A longer step is a jump, after which the steps that were shown before it mean nothing.
constexpr double longest_frame = 0.25;

bool is_blended(const Draw& draw) {
  const auto blends = [](const Material& material) { return material.blend != Blend::Opaque; };
  return blends(draw.material) || std::any_of(draw.model_materials.begin(), draw.model_materials.end(), blends);
}

/// A model that does not break has no geometry in the preset, so its pivot is taken to lie within it.
Aabb model_bounds_of(const ActorAssets& assets) {
  return assets.shard_set ? Aabb{assets.shard_set->low, assets.shard_set->high}
                          : Aabb{vec3(-assets.size), vec3(assets.size)};
}

void add_posed(Aabb& all, const Aabb& box, const Affine& pose) {
  if (box.empty() || pose == collapsed) {
    return;
  }
  const mat4x3 matrix = to_glm(pose);
  const vec3 center = moved(matrix, (box.low + box.high) / 2.0F);
  const vec3 reach =
      mat3(glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])) * ((box.high - box.low) / 2.0F);
  all.add(center - reach);
  all.add(center + reach);
}

} // namespace

Frame::Buffers::Buffers(std::uint64_t instance, const Actors& all_actors, const FrameLayout& frame_layout,
                        const FrameConverter& converter)
    : owner(instance), layout(frame_layout), to_game(converter.out), converted(converter.make_storage(frame_layout)) {
  builder.allocate(layout);
  draws.reserve(layout.total.draws);
  std::size_t all_copies = 0;
  std::uint32_t max_copies = 0;
  std::uint32_t max_preceding = 0;
  for (const auto& actor : all_actors) {
    all_copies += actor->copies();
    max_copies = glm::max(max_copies, actor->copies());
    max_preceding = glm::max(max_preceding, actor->preceding_copies());
    model_bounds.push_back(model_bounds_of(actor->assets));
  }
  builder.copies.resize(max_copies);
  builder.preceding.resize(max_preceding);
  actors.reserve(all_copies);
}

void Frame::Buffers::clear() {
  converted.draws.clear();
  builder.draws.clear();
  draws.clear();
  actors.clear();
}

void Frame::Buffers::draw(const Actors& all_actors, const TickInputs& inputs, const View& view,
                          const FrameConverter& converter) {
  clear();
  builder.view = converter.in.view(view);
  if (!is_usable(builder.view)) {
    return;
  }
  builder.lens = Lens(builder.view);
  builder.inputs = &inputs;
  const double passed = inputs.time.unscaled - std::exchange(drawn_at, inputs.time.unscaled);
  if (passed < 0 || passed > longest_frame) {
    std::fill(builder.held_steps.begin(), builder.held_steps.end(), Hysteresis());
  }
  for (const auto& actor : all_actors) {
    const auto pixel = actor->visual->pixel(builder);
    for (const Copy& copy : actor->draw(builder)) {
      ActorState& state = actors.emplace_back(ActorState{actor->index, copy.index, copy.visible()});
      if (copy.placed && is_place(copy.pose.position) && is_place(copy.pose.scale)) {
        state.pose = to_game.pose(plain(copy.pose));
        state.screen =
            to_game.pixel(plain(pixel.value_or(builder.lens.pixel(copy.pose.position))), builder.lens.viewport.y);
        state.overlay_scale = copy.overlay_scale;
      }
    }
  }
  for (const Layer layer : all_layers) {
    // In the world, what can be seen through goes after all that cannot, whichever actor it belongs to.
    for (const bool late : {false, true}) {
      for (const Draw& draw : builder.draws) {
        if (draw.layer == layer && (layer == Layer::World && is_blended(draw)) == late) {
          draws.push_back(draw);
        }
      }
    }
  }
  if (!to_game.changes_nothing()) {
    converter.convert_draws(draws, builder.arrays, converted);
  }
}

Aabb Frame::Buffers::bounds() const {
  Aabb all;
  const Draw* last = nullptr;
  for (const Draw& draw : draws) {
    // The sections of one mesh follow each other with the same poses.
    const bool repeats = last != nullptr && last->mesh == draw.mesh && last->poses.data() == draw.poses.data();
    last = &draw;
    if (draw.layer != Layer::World || repeats) {
      continue;
    }
    if (draw.mesh == nullptr) {
      for (const Affine& pose : draw.poses) {
        add_posed(all, model_bounds[draw.actor], pose);
      }
    } else if (draw.vertices.empty()) {
      const auto pieces = layout.meshes.find(draw.mesh)->second.piece_bounds;
      for (std::size_t piece = 0; piece < std::min(pieces.size(), draw.poses.size()); ++piece) {
        add_posed(all, pieces[piece], draw.poses[piece]);
      }
    } else {
      // A draw that replaces vertices replaces all that it shows.
      for (const Vertex& vertex : draw.vertices) {
        add_posed(all, {to_glm(vertex.position), to_glm(vertex.position)}, draw.poses[vertex.piece]);
      }
    }
  }
  return all;
}

} // namespace kakera
