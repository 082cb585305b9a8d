#include "playback/frame_builder.hpp"

#include <cassert>

namespace kakera {

void FrameBuilder::allocate(const FrameLayout& layout) {
  arrays = FrameArrays(layout.total);
  held_steps.resize(layout.held_steps);
  draws.reserve(layout.total.draws);
  BufferSizes first{.draws = 0};
  for (const BufferSizes& count : layout.parts) {
    buffers.push_back({std::span(arrays.poses).subspan(first.pieces, count.pieces),
                       std::span(arrays.tints).subspan(first.pieces, count.pieces),
                       std::span(arrays.solid_poses).subspan(first.solid_pieces, count.solid_pieces),
                       std::span(arrays.vertices).subspan(first.vertices, count.vertices),
                       std::span(arrays.ranges).subspan(first.ranges, count.ranges),
                       std::span(arrays.scalars).subspan(first.scalars, count.scalars),
                       std::span(arrays.copies).subspan(first.copies, count.copies),
                       std::span(arrays.shard_poses).subspan(first.shard_poses, count.shard_poses)});
    first += count;
  }
}

Draw& FrameBuilder::add(Layer layer, const Material& material) {
  assert(draws.size() < draws.capacity());
  return draws.emplace_back(Draw{.actor = actor, .layer = layer, .material = material});
}

Draw& FrameBuilder::add(Layer layer, const Material& material, const SharedMesh& mesh) {
  Draw& draw = add(layer, material);
  draw.depth_write = material.blend == Blend::Opaque;
  draw.mesh = &mesh.mesh;
  draw.mesh_id = mesh.id;
  draw.ranges = {&mesh.mesh.sections[0].indices, 1};
  return draw;
}

mat4x3 FrameBuilder::drawn_matrix(const Copy& copy, const mat4x3& world) const {
  const mat4x3 shown = copy.flattening ? compose(copy.flattening->drawn, world) : world;
  if (copy.layer == Layer::World) {
    return shown;
  }
  const vec3 origin = copy.pose.position;
  const float depth = lens.depth(origin);
  if (!lens.orthographic && depth <= 1e-3F * glm::distance(origin, lens.position)) {
    return mat4x3(0);
  }
  // The projection's own slope at the copy, so that it looks in the overlay as it would in the world.
  const vec3 slant = lens.orthographic ? vec3(0) : (origin - lens.position) / depth;
  const vec3 across = lens.right - lens.forward * glm::dot(slant, lens.right);
  const vec3 upward = lens.up - lens.forward * glm::dot(slant, lens.up);
  const mat3 slope = glm::transpose(mat3(across, -upward, -lens.forward)) * lens.pixels_per_metre(depth);
  return affine(slope * mat3(shown), vec3(lens.pixel(origin), 0) + slope * (shown[3] - origin));
}

mat4x3 FrameBuilder::billboard(vec3 position, float size, float roll) const {
  return Transform{position, lens.rotation * glm::angleAxis(roll, z_axis), vec3(size)}.matrix();
}

} // namespace kakera
