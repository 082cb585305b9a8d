#include "effects/canvas.hpp"

#include <cassert>

namespace kakera {

Draw& Canvas::add(Layer layer, const Material& material) {
  assert(draws.size() < draws.capacity());
  return draws.emplace_back(Draw{.actor = actor, .layer = layer, .material = material});
}

Draw& Canvas::add(Layer layer, const Material& material, const SharedMesh& mesh) {
  Draw& draw = add(layer, material);
  draw.depth_write = material.blend == Blend::Opaque;
  draw.mesh = &mesh.mesh;
  draw.mesh_id = mesh.id;
  draw.ranges = {&mesh.mesh.sections[0].indices, 1};
  return draw;
}

mat4x3 Canvas::drawn_matrix(const Copy& copy, const mat4x3& world) const {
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

mat4x3 Canvas::billboard(vec3 position, float size, float roll) const {
  return Transform{position, lens.rotation * glm::angleAxis(roll, z_axis), vec3(size)}.matrix();
}

} // namespace kakera
