#include "motion/simd.hpp"
#include "playback/frame_buffers.hpp"
#include "playback/materials.hpp"

#include <kakera/flatten.hpp>

namespace kakera {
namespace {

using namespace simd;
using F = Floats;

constexpr vec3 toward_light(0.41F, 0.78F, 0.47F);

static_assert(offsetof(Vertex, normal) == 12 && offsetof(Vertex, uv) == 24 && offsetof(Vertex, color) == 32 &&
              sizeof(Vertex) == 40 && offsetof(FlatVertex, uv) == 12 && offsetof(FlatVertex, color) == 20);

struct Poses {
  explicit Poses(const Lanes<F, const Affine*>& records) {
    const Four<F> x = Rows<F>::load(records, 0);
    const Four<F> y = Rows<F>::load(records, 16);
    const Four<F> z = Rows<F>::load(records, 32);
    linear = {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}};
    shift = {x[3], y[3], z[3]};
  }

  Vector<F> operator()(const Vector<F>& point) const { return linear(point) + shift; }

  Matrix<F> linear;
  Vector<F> shift;
};

Vector<F> direction_or_z(const Vector<F>& v) {
  const F squared = v.dot(v);
  return select(squared > F(1e-24F), v * one_over(square_root(squared)), spread<F>(z_axis));
}

/// Poses and lights the vertices of one draw. Triangles share vertices and use neighbouring ones, so it works on a
/// block of them at a time, and keeps the latest blocks.
class VertexCache {
public:
  explicit VertexCache(const Lens& lens) : lens_(lens) {}

  void begin(const Draw& draw) {
    draw_ = &draw;
    held_.fill(no_block);
  }

  const FlatVertex& operator[](std::uint32_t index) {
    const std::uint32_t block = index / block_size;
    if (held_[block % held_.size()] != block) {
      fill(block);
    }
    return vertices_[index % vertices_.size()];
  }

private:
  static constexpr std::uint32_t block_size = 16;
  static constexpr std::uint32_t block_count = 32;
  static constexpr std::uint32_t no_block = 0xFFFFFFFF;

  void fill(std::uint32_t block) {
    held_[block % held_.size()] = block;
    for (std::size_t first = block * block_size; first < (block + 1) * block_size; first += width<F>) {
      flatten_vertices(first);
    }
  }

  void light(Four<F>& color, const Poses& solid, const Vector<F>& position, const Vector<F>& own_normal) const {
    const Material& material = draw_->material;
    const bool in_world = draw_->layer == Layer::World || !draw_->solid_poses.empty();
    const auto& [x, y, z] = solid.linear;
    Vector<F> normal = direction_or_z(Matrix<F>{y.cross(z), z.cross(x), x.cross(y)}(own_normal));
    if (!in_world) {
      // On the HUD y runs down, which also mirrors the cofactors.
      normal = {-normal.x, normal.y, -normal.z};
    }
    const F facing = normal.dot(spread<F>(toward_light));
    const F light = 0.55F + 0.45F * (material.double_sided ? absolute(facing) : maximum(facing, F(0.0F)));
    // One texture is all that these triangles have, so a glow with a map of its own is left out.
    const Color glow = material.emissive_texture == no_texture ? material.emissive : Color{0, 0, 0, 1};
    color = {clamp01(color[0] * light + glow.r), clamp01(color[1] * light + glow.g), clamp01(color[2] * light + glow.b),
             color[3]};
    if (is_glass(material)) {
      // Refracting glass can only be blended here, so it is drawn with a rim too.
      const float head_on = material.transmission > 0 ? 1 - 0.7F * material.transmission : material.rim;
      const Vector<F> sight =
          lens_.orthographic ? spread<F>(lens_.forward) : solid(position) - spread<F>(lens_.position);
      const F rim = 1.0F - absolute(in_world ? direction_or_z(sight).dot(normal) : normal.z);
      color[3] *= clamp01(rim * (1 - head_on) + head_on);
    }
  }

  KAKERA_KERNEL void flatten_vertices(std::size_t first) {
    const Draw& draw = *draw_;
    // A block may reach past the mesh, or to pieces that the draw does not have. No triangle uses those lanes.
    const auto vertices = each_lane<F>([&](std::size_t lane) {
      const std::size_t index = glm::min(first + lane, draw.mesh->vertices.size() - 1);
      return index < draw.vertices.size() ? &draw.vertices[index] : &draw.mesh->vertices[index];
    });
    const auto of_pieces = [&](auto values) {
      return each_lane<F>(
          [&](std::size_t lane) { return &values[glm::min<std::size_t>(vertices[lane]->piece, values.size() - 1)]; });
    };
    const auto [x, y, z, normal_x] = Rows<F>::load(vertices, 0);
    const auto [normal_y, normal_z, u, v] = Rows<F>::load(vertices, 16);
    const F bytes = Rows<F>::load(vertices, 24)[2];
    const Four<F> tint = Rows<F>::load(of_pieces(draw.tints), 0);
    const auto channel = [&](int i, float factor) { return factor * tint[i] * quotient(byte_of(bytes, i), F(255.0F)); };
    const Color factors = draw.material.color;
    Four<F> color{channel(0, factors.r), channel(1, factors.g), channel(2, factors.b), channel(3, factors.a)};

    const Poses pose(of_pieces(draw.poses));
    if (draw.material.shading != Shading::Unlit) {
      light(color, draw.solid_poses.empty() ? pose : Poses(of_pieces(draw.solid_poses)), {x, y, z},
            {normal_x, normal_y, normal_z});
    }
    color = {color[0] + draw.glow.r, color[1] + draw.glow.g, color[2] + draw.glow.b, color[3]};
    if (draw.material.blend == Blend::Opaque) {
      color[3] = F(1.0F);
    }
    const Vector<F> position = pose({x, y, z});
    const auto out = each_lane<F>([&](std::size_t lane) { return &vertices_[first % vertices_.size() + lane]; });
    const F moved_u = u + draw.uv_offset.x;
    Rows<F>::store({position.x, position.y, position.z, moved_u}, out, 0);
    Rows<F>::store({moved_u, v + draw.uv_offset.y, color[0], color[1]}, out, offsetof(FlatVertex, uv));
    Rows<F>::store(color, out, offsetof(FlatVertex, color));
  }

  const Lens& lens_;
  const Draw* draw_ = nullptr;
  std::array<std::uint32_t, block_count> held_{};
  std::array<FlatVertex, std::size_t{block_count} * block_size> vertices_;
};

/// Writes the triangles from `out` on, and returns where they end.
FlatVertex* write_triangles(std::span<const std::uint32_t> indices, VertexCache& vertices, FlatVertex* out) {
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    out[0] = vertices[indices[i]];
    out[1] = vertices[indices[i + 1]];
    out[2] = vertices[indices[i + 2]];
    // A piece that is not drawn has collapsed to a point.
    if (out[0].position != out[1].position || out[0].position != out[2].position) {
      out += 3;
    }
  }
  return out;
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
  VertexCache cache(buffers.builder.lens);
  // The last frame's vertices are written over, since a list that grows from nothing would be filled twice.
  std::uint32_t count = 0;
  out.batches.clear();
  for (const Draw& draw : buffers.draws) {
    const std::uint32_t first = count;
    cache.begin(draw);
    for (const IndexRange range : draw.ranges) {
      out.vertices.resize(glm::max(out.vertices.size(), std::size_t{count} + range.count));
      const auto indices = std::span(draw.mesh->indices).subspan(range.first, range.count);
      count = write_triangles(indices, cache, out.vertices.data() + count) - out.vertices.data();
    }
    if (count > first) {
      const Draw* for_game = &buffers.game_draws()[&draw - buffers.draws.data()];
      out.batches.push_back({for_game, first, count - first});
      convert(std::span(out.vertices).subspan(first, count - first), draw.layer, buffers.to_game);
    }
  }
  out.vertices.resize(count);
}

} // namespace kakera
