#include "playback/frame_buffers.hpp"
#include "playback/materials.hpp"

#include <kakera/flatten.hpp>

namespace kakera {
namespace {

constexpr vec3 toward_light(0.41F, 0.78F, 0.47F);

FlatVertex flatten_vertex(const Draw& draw, const Vertex& vertex, const Lens& lens) {
  const Material& material = draw.material;
  const mat4x3 pose = to_glm(draw.poses[vertex.piece]);
  const auto channel = [&vertex](std::size_t i) { return static_cast<float>(vertex.color[i]) / 255; };
  Color color = material.color * draw.tints[vertex.piece] * Color{channel(0), channel(1), channel(2), channel(3)};
  if (material.shading != Shading::Unlit) {
    const bool in_world = draw.layer == Layer::World || !draw.solid_poses.empty();
    const mat4x3 solid = draw.solid_poses.empty() ? pose : to_glm(draw.solid_poses[vertex.piece]);
    const mat3 cofactors(glm::cross(solid[1], solid[2]), glm::cross(solid[2], solid[0]),
                         glm::cross(solid[0], solid[1]));
    // On the HUD y runs down, which also mirrors the cofactors.
    const vec3 normal =
        direction_or(cofactors * to_glm(vertex.normal), z_axis) * (in_world ? vec3(1) : vec3(-1, 1, -1));
    const float facing = glm::dot(normal, toward_light);
    const float light = 0.55F + 0.45F * (material.double_sided ? std::abs(facing) : glm::max(facing, 0.0F));
    // One texture is all that these triangles have, so a glow with a map of its own is left out.
    const Color glow = material.emissive_texture == no_texture ? material.emissive : Color{0, 0, 0, 1};
    color = {saturate(color.r * light + glow.r), saturate(color.g * light + glow.g), saturate(color.b * light + glow.b),
             color.a};
    if (is_glass(material)) {
      // Refracting glass can only be blended here, so it is drawn with a rim too.
      const float head_on = material.transmission > 0 ? 1 - 0.7F * material.transmission : material.rim;
      const vec3 sight = lens.orthographic ? lens.forward : moved(solid, to_glm(vertex.position)) - lens.position;
      const float rim = 1 - std::abs(glm::dot(in_world ? direction_or(sight, z_axis) : z_axis, normal));
      color.a *= saturate(rim * (1 - head_on) + head_on);
    }
  }
  color = {color.r + draw.glow.r, color.g + draw.glow.g, color.b + draw.glow.b, color.a};
  if (material.blend == Blend::Opaque) {
    color.a = 1;
  }
  return {plain(moved(pose, to_glm(vertex.position))), plain(to_glm(vertex.uv) + to_glm(draw.uv_offset)), color};
}

void convert(std::span<FlatVertex> vertices, Layer layer, const Converter& out) {
  for (std::size_t i = 0; i < vertices.size() && !out.changes_nothing(); ++i) {
    FlatVertex& vertex = vertices[i];
    vertex = {layer == Layer::World ? out.position(vertex.position) : vertex.position, out.uv(vertex.uv),
              out.color(vertex.color)};
    if (i % 3 == 2 && out.flips_winding()) {
      std::swap(vertices[i - 1], vertex);
    }
  }
}

} // namespace

void flatten(const Frame& frame, Triangles& out) {
  const Frame::Buffers& buffers = frame.buffers();
  const Lens& lens = buffers.builder.lens;
  out.vertices.clear();
  out.batches.clear();
  for (const Draw& draw : buffers.draws) {
    const auto first = static_cast<std::uint32_t>(out.vertices.size());
    for (const IndexRange range : draw.ranges) {
      for (const std::uint32_t index : std::span(draw.mesh->indices).subspan(range.first, range.count)) {
        const Vertex& vertex = index < draw.vertices.size() ? draw.vertices[index] : draw.mesh->vertices[index];
        out.vertices.push_back(flatten_vertex(draw, vertex, lens));
        const auto last = out.vertices.end();
        // A piece that is not drawn has collapsed to a point.
        if (out.vertices.size() % 3 == 0 && last[-1].position == last[-2].position &&
            last[-1].position == last[-3].position) {
          out.vertices.erase(last - 3, last);
        }
      }
    }
    if (out.vertices.size() > first) {
      const Draw* for_game = &buffers.game_draws()[&draw - buffers.draws.data()];
      out.batches.push_back({for_game, first, static_cast<std::uint32_t>(out.vertices.size()) - first});
      convert(std::span(out.vertices).subspan(first), draw.layer, buffers.to_game);
    }
  }
}

} // namespace kakera
