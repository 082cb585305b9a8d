#include "format/baked.hpp"

#include "effects/shatter/settings.hpp"
#include "foundation/limits.hpp"
#include "shards/mesh_reader.hpp"

#include <cstring>

namespace kakera {
namespace {

/// False unless the bytes are a whole number of records.
template <class T>
bool unpack(const Bytes& bytes, std::vector<T>& records) {
  if (!bytes || bytes->empty() || bytes->size() % sizeof(T) != 0) {
    return !bytes || bytes->empty();
  }
  records = std::vector<T>(bytes->size() / sizeof(T));
  std::memcpy(static_cast<void*>(records.data()), bytes->data(), bytes->size());
  return true;
}

constexpr const char* broken_record = "A buffer ends in the middle of a record.";

/// Version 1 has no other form of a mesh.
const char* unpack_plain_mesh(const BakedSettings& baked, std::span<const PackedShard> records, Shards& shards) {
  std::vector<PackedVertex> vertices;
  std::vector<Vec3> hulls;
  if (!unpack(baked.vertices, vertices) || !unpack(baked.indices, shards.mesh.indices) || !unpack(baked.hulls, hulls)) {
    return broken_record;
  }
  shards.mesh.vertices = std::vector<Vertex>(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const PackedVertex& packed = vertices[i];
    const vec3 normal = vec3(packed.normal[0], packed.normal[1], packed.normal[2]) / packed_normal_unit;
    shards.mesh.vertices[i] = {packed.position, plain(normal), packed.uv, packed.color, packed.shard};
  }
  std::span<const Vec3> points = hulls;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (records[i].hull_points > points.size()) {
      return "The hulls have too few points.";
    }
    shards.shards[i].hull = std::vector<Vec3>(points.begin(), points.begin() + records[i].hull_points);
    points = points.subspan(records[i].hull_points);
  }
  return nullptr;
}

/// Compressed meshes may together unpack to as much as a file could hold plainly.
std::size_t room_for_meshes(const Assets& all) {
  std::size_t used = 0;
  for (const ActorAssets& actor : all.actors) {
    if (actor.shard_set) {
      const Shards& held = *actor.shard_set->shards;
      used += held.mesh.vertices.size() * sizeof(Vertex) + held.mesh.indices.size() * sizeof(std::uint32_t);
      for (const Shard& shard : held.shards) {
        used += shard.hull.size() * sizeof(Vec3);
      }
    }
  }
  return limits::file_bytes - glm::min(used, limits::file_bytes);
}

const char* unpack_shards(const BakedSettings& baked, std::size_t room, Shards& shards) {
  std::vector<PackedSection> sections;
  std::vector<PackedShard> records;
  if (!unpack(baked.sections, sections) || !unpack(baked.shards, records)) {
    return broken_record;
  }
  std::uint32_t first = 0;
  for (const PackedSection& packed : sections) {
    shards.mesh.sections.push_back({{first, packed.index_count}, packed.material, packed.inner != 0});
    first += packed.index_count;
  }
  shards.shards = std::vector<Shard>(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    shards.shards[i] = {records[i].center, records[i].volume, {}, records[i].fixed != 0};
  }
  const char* fault = baked.mesh && !baked.mesh->empty() ? read_mesh(*baked.mesh, records, room, shards)
                                                         : unpack_plain_mesh(baked, records, shards);
  return fault != nullptr ? fault : fault_in(shards);
}

bool unpack_bonds(const BakedSettings& baked, ActorAssets& assets) {
  std::vector<PackedBond> bonds;
  std::vector<PackedFace> faces;
  std::vector<PackedChunk> chunks;
  if (!unpack(baked.bonds, bonds) || !unpack(baked.faces, faces) || !unpack(baked.chunks, chunks)) {
    return false;
  }
  if (bonds.empty()) {
    return true;
  }
  assets.bonds = BondGraph::make(*assets.shard_set, bonds, faces, std::move(chunks));
  return assets.bonds != nullptr;
}

bool unpack_skeleton(const BakedSettings& baked, ActorAssets& assets) {
  if (baked.bone_names.empty()) {
    return true;
  }
  const auto names = split(baked.bone_names, '|');
  const auto skeleton = std::make_shared<Skeleton>(Skeleton{
      .names = {names.begin(), names.end()}, .cut_time = baked.cut_time, .clip_duration = baked.clip_duration});
  assets.skeleton = skeleton;
  return unpack(baked.shard_bones, skeleton->bone_of) && unpack(baked.bone_keys, skeleton->keys) &&
         skeleton->fits(assets.shard_set->size());
}

bool unpack_pattern(const PatternSettings& pattern, const Node& shatter, ActorAssets& assets) {
  std::vector<vec2> corners;
  std::vector<std::uint32_t> outlines;
  if (!unpack(pattern.corners, corners) || !unpack(pattern.pieces, outlines) || !Prisms::is_valid(corners, outlines)) {
    return false;
  }
  assets.patterns.emplace_back(pattern.aspect, corners, outlines, settings_of<ShatterSettings>(shatter).crack_width);
  return true;
}

} // namespace

std::string unpack(const Node& baked, const Node& actor, ActorAssets& assets, const Assets& all) {
  const auto settings = settings_of<BakedSettings>(baked);
  assets.aspect = settings.aspect;
  assets.size = settings.size;
  assets.clip_duration = settings.clip_duration;
  assets.track_pose = {settings.track_position, from_angles(settings.track_rotation), settings.track_scale};
  const Node* shatter = actor.child("screen_shatter");
  for (const Node& child : baked.children) {
    if (child.kind == "surface") {
      assets.surfaces.push_back({settings_of<SurfaceSettings>(child), settings_of<MaterialFactors>(child)});
    } else if (shatter != nullptr && (assets.patterns.size() == 8 ||
                                      !unpack_pattern(settings_of<PatternSettings>(child), *shatter, assets))) {
      return "A crack pattern is damaged or too large. Export the preset again.";
    }
  }
  std::string error;
  if (settings.shards && !settings.shards->empty()) {
    const auto shards = std::make_shared<Shards>();
    if (const char* fault = unpack_shards(settings, room_for_meshes(all), *shards)) {
      return std::string(fault) + " Export the preset again.";
    }
    assets.shard_set = std::make_shared<ShardSet>(shards);
    if (!unpack_bonds(settings, assets) || !unpack_skeleton(settings, assets)) {
      return "The bonds or the bones do not fit the shards. Export the preset again.";
    }
    if (settings.tracks && !settings.tracks->empty()) {
      assets.tracks = Tracks::decode(*settings.tracks, shards->shards.size(), error);
    }
  }
  return error;
}

} // namespace kakera
