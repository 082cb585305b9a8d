#include "authoring/packing.hpp"

namespace kakera::authoring {

void pack(const Shards& shards, BakedSettings& baked) {
  std::vector<PackedVertex> vertices;
  vertices.reserve(shards.mesh.vertices.size());
  for (const Vertex& vertex : shards.mesh.vertices) {
    const glm::i16vec3 normal(glm::round(direction_or(to_glm(vertex.normal), y_axis) * packed_normal_unit));
    vertices.push_back({vertex.position,
                        vertex.uv,
                        {normal.x, normal.y, normal.z},
                        static_cast<std::uint16_t>(vertex.piece),
                        vertex.color});
  }
  std::vector<PackedSection> sections;
  sections.reserve(shards.mesh.sections.size());
  for (const Section& section : shards.mesh.sections) {
    sections.push_back({section.indices.count, section.material, section.inner ? 1U : 0U});
  }
  std::vector<PackedShard> records;
  std::vector<Vec3> hulls;
  for (const Shard& shard : shards.shards) {
    records.push_back({shard.center, shard.volume, static_cast<std::uint16_t>(shard.hull.size()), shard.fixed});
    hulls.insert(hulls.end(), shard.hull.begin(), shard.hull.end());
  }
  baked.vertices = bytes_of(vertices);
  baked.indices = bytes_of(shards.mesh.indices);
  baked.sections = bytes_of(sections);
  baked.shards = bytes_of(records);
  baked.hulls = bytes_of(hulls);
}

} // namespace kakera::authoring
