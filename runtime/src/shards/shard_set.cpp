#include "shards/shard_set.hpp"

#include "foundation/buckets.hpp"
#include "foundation/limits.hpp"
#include "foundation/shared_mesh.hpp"

#include <algorithm>
#include <array>

namespace kakera {
namespace {

/// Sides that a shard might rest on, as normals whose length is an area.
struct Sides {
  vec3 largest{0};
  vec3 outer{0};
};

/// Returns the side on which the shard's centre would lie lowest.
vec3 lowest_side(const Shard& shard, const Sides& sides) {
  vec3 lowest = -y_axis;
  float least = farthest_place;
  for (const vec3 side : {sides.largest, -sides.largest, sides.outer, -sides.outer}) {
    const vec3 down = direction_or(side, -y_axis);
    float height = 0;
    for (const Vec3 point : shard.hull) {
      height = std::max(height, glm::dot(to_glm(point), down));
    }
    if (height < least) {
      least = height;
      lowest = down;
    }
  }
  return lowest;
}

float mean_radius(const Shard& shard) {
  float radius = 0;
  for (const Vec3 point : shard.hull) {
    radius += glm::length(to_glm(point)) / static_cast<float>(shard.hull.size());
  }
  return radius;
}

/// Lists where the vertices lie from `center`. Several share each place, and most such repeats are left out.
void list_places(std::span<const Vertex> vertices, std::span<const std::uint32_t> chosen, vec3 center,
                 std::vector<vec3>& points) {
  points.resize(chosen.size());
  std::array<std::uint32_t, 512> last_with_hash{};
  std::uint32_t count = 0;
  for (const std::uint32_t vertex : chosen) {
    const vec3 point = points[count] = to_glm(vertices[vertex].position) - center;
    const std::uint32_t hash = glm::floatBitsToUint(point.x + 3 * point.y + 7 * point.z) * 0x9E3779B1U >> 23U;
    const std::uint32_t last = last_with_hash[hash];
    if (last == count || points[last] != point) {
      last_with_hash[hash] = count++;
    }
  }
  points.resize(count);
}

/// The faces come from the mesh, since a shard's hull leaves out corners and bumps that would show under the floor.
std::vector<RestingFace> resting_faces_of(const Shards& shards, std::span<const Sides> sides) {
  const std::vector<Vertex>& vertices = shards.mesh.vertices;
  std::vector<std::uint32_t> owners(vertices.size());
  std::transform(vertices.begin(), vertices.end(), owners.begin(), [](const Vertex& each) { return each.piece; });
  const Buckets by_shard(owners, sides.size());
  std::vector<RestingFace> faces(sides.size());
  std::vector<vec3> points;
  for (std::uint32_t index = 0; index < faces.size(); ++index) {
    const Shard& shard = shards.shards[index];
    list_places(vertices, by_shard[index], to_glm(shard.center), points);
    faces[index] = resting_face_of(points, lowest_side(shard, sides[index]), mean_radius(shard));
  }
  return faces;
}

} // namespace

ShardSet::ShardSet(std::shared_ptr<const Shards> broken)
    : shards(std::move(broken)), mesh_id(next_mesh_id()), piece_bounds(bounds_by_piece(shards->mesh)) {
  const Mesh& mesh = shards->mesh;
  std::vector<Sides> sides(shards->shards.size());
  for (const Section& section : mesh.sections) {
    std::vector<Run>& found = runs.emplace_back();
    for (std::uint32_t i = section.indices.first; i < section.indices.first + section.indices.count; i += 3) {
      const auto corner = [&](std::uint32_t k) { return to_glm(mesh.vertices[mesh.indices[i + k]].position); };
      const std::uint32_t shard = mesh.vertices[mesh.indices[i]].piece;
      if (found.empty() || found.back().shard != shard) {
        found.push_back({shard, {i, 0}});
      }
      found.back().indices.count += 3;
      const vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
      Sides& side = sides[shard];
      if (glm::dot(area, area) > glm::dot(side.largest, side.largest)) {
        side.largest = area;
      }
      if (!section.inner) {
        side.outer += area;
      }
    }
    run_count += found.size();
  }
  resting_faces = resting_faces_of(*shards, sides);
  for (std::size_t shard = 0; shard < sides.size(); ++shard) {
    has_fixed_shards = has_fixed_shards || shards->shards[shard].fixed;
  }
  low = high = mesh.vertices.empty() ? vec3(0) : to_glm(mesh.vertices[0].position);
  for (const Aabb& box : piece_bounds) {
    low = glm::min(low, box.low);
    high = glm::max(high, box.high);
  }
}

const char* fault_in(const Shards& shards) {
  const Mesh& mesh = shards.mesh;
  if (shards.shards.size() > limits::shards || mesh.vertices.size() > limits::vertices ||
      mesh.sections.size() > 2 * limits::list_length + 1) {
    return "There are too many shards, vertices or sections; the limits are 50,000, 4,000,000 and 513.";
  }
  const auto in_range = [](Vec3 v) { return is_place(to_glm(v) * 100.0F); };
  for (const Vertex& vertex : mesh.vertices) {
    if (!in_range(vertex.position) || !in_range(vertex.normal) || !in_range({vertex.uv.x, vertex.uv.y, 0})) {
      return "A vertex holds a number that is not finite, or is beyond 10,000,000.";
    }
    if (vertex.piece >= shards.shards.size()) {
      return "A vertex belongs to a shard that does not exist.";
    }
  }
  if (std::any_of(mesh.indices.begin(), mesh.indices.end(), [&](auto i) { return i >= mesh.vertices.size(); })) {
    return "A triangle uses a vertex that does not exist.";
  }
  std::uint64_t covered = 0;
  for (const Section& section : mesh.sections) {
    if (section.indices.first != covered || section.indices.count % 3 != 0) {
      return "The sections do not follow each other in whole triangles.";
    }
    covered += section.indices.count;
  }
  if (covered != mesh.indices.size()) {
    return "The sections do not cover the triangles.";
  }
  for (const Shard& shard : shards.shards) {
    if (!in_range(shard.center) || !std::isfinite(shard.volume) ||
        !std::all_of(shard.hull.begin(), shard.hull.end(), in_range)) {
      return "A shard holds a number that is not finite, or is beyond 10,000,000.";
    }
  }
  return nullptr;
}

} // namespace kakera
