#include "api/c/calls.hpp"

#include <algorithm>

using namespace kakera;
using namespace kakera::c;

struct kakera_frame { // NOLINT(readability-identifier-naming)
  std::shared_ptr<const Instance> instance;
  Conventions conventions;
  Frame frame;
  kakera_view view{};
  Triangles triangles;
  bool flattened = false;
};

namespace {

static_assert(sizeof(Vertex) == sizeof(kakera_vertex) && sizeof(FlatVertex) == sizeof(kakera_flat_vertex));

template <class To, class From>
const To* first_of(std::span<const From> values) {
  return values.empty() ? nullptr : reinterpret_cast<const To*>(values.data());
}

Faults find_draw(const kakera_frame* frame, std::uint32_t index, const Draw*& draw) {
  Faults faults;
  if (faults.given(frame, "frame") == KAKERA_OK &&
      faults.below(index, frame->frame.draws().size(), "draw") == KAKERA_OK) {
    draw = &frame->frame.draws()[index];
  }
  return faults;
}

std::span<const Material> materials_of(const Draw& draw) {
  return draw.mesh != nullptr ? std::span(&draw.material, 1) : draw.model_materials;
}

} // namespace

kakera_result kakera_frame_create(const kakera_instance* instance, kakera_frame** frame) {
  if (const kakera_result fault = Faults().given(instance, "instance").given(frame, "place for the frame")) {
    return fault;
  }
  return guarded([&]() -> kakera_result {
    *frame = new kakera_frame{instance->instance, instance->conventions, instance->instance->make_frame()};
    return KAKERA_OK;
  });
}

void kakera_frame_free(kakera_frame* frame) { delete frame; }

kakera_result kakera_frame_update(kakera_frame* frame, const kakera_view* view, uint32_t* draw_count,
                                  uint32_t* actor_count) {
  if (const kakera_result fault = Faults()
                                      .given(frame, "frame")
                                      .sized(view, "view")
                                      .given(draw_count, "place for the count of draws")
                                      .given(actor_count, "place for the count of actors")) {
    return fault;
  }
  frame->view = read_view(view);
  frame->flattened = false;
  frame->instance->draw(view_of(frame->view), frame->frame);
  *draw_count = frame->frame.draws().size();
  *actor_count = frame->frame.actors().size();
  return KAKERA_OK;
}

kakera_result kakera_frame_draw(const kakera_frame* frame, uint32_t index, kakera_draw* draw) {
  const Draw* own = nullptr;
  if (const kakera_result fault = find_draw(frame, index, own).sized(draw, "draw")) {
    return fault;
  }
  const auto count = [](const auto& values) { return static_cast<std::uint32_t>(values.size()); };
  const auto vertices = own->mesh != nullptr ? std::span(own->mesh->vertices) : std::span<const Vertex>();
  const auto indices = own->mesh != nullptr ? std::span(own->mesh->indices) : std::span<const std::uint32_t>();
  kakera_draw out{.actor = own->actor,
                  .mesh_id = own->mesh_id,
                  .layer = static_cast<std::int32_t>(own->layer),
                  .depth_test = own->depth_test,
                  .depth_write = own->depth_write,
                  .wrap = static_cast<std::int32_t>(own->wrap),
                  .uv_offset = {own->uv_offset.x, own->uv_offset.y},
                  .material_count = count(materials_of(*own)),
                  .vertex_count = count(vertices),
                  .index_count = count(indices),
                  .changed_count = count(own->vertices),
                  .range_count = count(own->ranges),
                  .pose_count = count(own->poses),
                  .vertices = first_of<kakera_vertex>(vertices),
                  .indices = first_of<std::uint32_t>(indices),
                  .changed = first_of<kakera_vertex>(own->vertices),
                  .ranges = first_of<std::uint32_t>(own->ranges),
                  .poses = first_of<float>(own->poses),
                  .solid_poses = first_of<float>(own->solid_poses),
                  .tints = first_of<float>(own->tints),
                  .clip_times = first_of<float>(own->clip_times),
                  .clip = own->clip.empty() ? "" : own->clip.data(),
                  .eye_distance = own->eye_distance};
  const kakera_view& view = frame->view;
  put(clip_matrix(view_of(view), *own, view.nearest, view.farthest, frame->conventions), out.clip_matrix);
  put(own->glow, out.glow);
  write_tagged(out, draw);
  return KAKERA_OK;
}

kakera_result kakera_frame_material(const kakera_frame* frame, uint32_t draw, uint32_t index,
                                    kakera_material* material) {
  const Draw* owner = nullptr;
  Faults faults = find_draw(frame, draw, owner);
  if (faults.sized(material, "material") == KAKERA_OK &&
      faults.below(index, materials_of(*owner).size(), "material") == KAKERA_OK) {
    const Material& own = materials_of(*owner)[index];
    kakera_material out{.shading = static_cast<std::int32_t>(own.shading),
                        .blend = static_cast<std::int32_t>(own.blend),
                        .texture = own.texture,
                        .normal_texture = own.normal_texture,
                        .metal_roughness_texture = own.metal_roughness_texture,
                        .metallic = own.metallic,
                        .roughness = own.roughness,
                        .rim = own.rim,
                        .alpha_cutoff = own.alpha_cutoff,
                        .double_sided = own.double_sided,
                        .crisp = own.crisp,
                        .emissive_texture = own.emissive_texture,
                        .occlusion_texture = own.occlusion_texture,
                        .transmission_texture = own.transmission_texture,
                        .emissive_strength = own.emissive_strength,
                        .occlusion_strength = own.occlusion_strength,
                        .transmission = own.transmission,
                        .ior = own.ior,
                        .thickness = own.thickness,
                        .attenuation_distance = own.attenuation_distance,
                        .softness = own.softness};
    put(own.attenuation_color, out.attenuation_color);
    put(own.color, out.color);
    put(own.emissive, out.emissive);
    write_tagged(out, material);
  }
  return faults;
}

kakera_result kakera_frame_actor(const kakera_frame* frame, uint32_t index, kakera_actor* actor) {
  Faults faults;
  if (faults.given(frame, "frame").sized(actor, "actor") == KAKERA_OK &&
      faults.below(index, frame->frame.actors().size(), "actor") == KAKERA_OK) {
    const ActorState& own = frame->frame.actors()[index];
    write_tagged({0,
                  own.actor,
                  own.copy,
                  own.visible,
                  as<kakera_pose>(own.pose),
                  {own.screen.x, own.screen.y},
                  own.overlay_scale},
                 actor);
  }
  return faults;
}

kakera_result kakera_frame_bounds(const kakera_frame* frame, float* low, float* high) {
  if (const kakera_result fault = Faults()
                                      .given(frame, "frame")
                                      .given(low, "place for the low corner")
                                      .given(high, "place for the high corner")) {
    return fault;
  }
  const Bounds box = frame->frame.bounds().value_or(Bounds{{1, 1, 1}, {-1, -1, -1}});
  std::memcpy(low, &box.low, sizeof box.low);
  std::memcpy(high, &box.high, sizeof box.high);
  return KAKERA_OK;
}

kakera_result kakera_frame_flatten(kakera_frame* frame, uint32_t draw, kakera_flat_vertex* vertices, uint32_t capacity,
                                   uint32_t* count) {
  const Draw* own = nullptr;
  if (const kakera_result fault = find_draw(frame, draw, own).given(count, "place for the count")) {
    return fault;
  }
  return guarded([&]() -> kakera_result {
    Triangles& triangles = frame->triangles;
    if (!frame->flattened) {
      flatten(frame->frame, triangles);
      frame->flattened = true;
    }
    const auto batch = std::partition_point(triangles.batches.begin(), triangles.batches.end(),
                                            [own](const FlatBatch& each) { return each.draw < own; });
    const bool found = batch != triangles.batches.end() && batch->draw == own;
    const kakera_result fault = Faults().fits(found ? batch->count : 0, vertices, capacity, *count);
    if (fault == KAKERA_OK && *count > 0) {
      std::memcpy(vertices, &triangles.vertices[batch->first], *count * sizeof *vertices);
    }
    return fault;
  });
}
