#include "authoring/packing.hpp"

#include "authoring/mesh_writer.hpp"

namespace kakera::authoring {

const char* pack(const Shards& shards, BakedSettings& baked) {
  if (const char* fault = fault_in(shards)) {
    return fault;
  }
  std::vector<PackedSection> sections;
  sections.reserve(shards.mesh.sections.size());
  for (const Section& section : shards.mesh.sections) {
    sections.push_back({section.indices.count, section.material, section.inner ? 1U : 0U});
  }
  std::vector<PackedShard> records;
  records.reserve(shards.shards.size());
  for (const Shard& shard : shards.shards) {
    records.push_back({shard.center, shard.volume, static_cast<std::uint16_t>(shard.hull.size()), shard.fixed});
  }
  baked.mesh = bytes_of(write_mesh(shards));
  baked.sections = bytes_of(sections);
  baked.shards = bytes_of(records);
  return nullptr;
}

} // namespace kakera::authoring
