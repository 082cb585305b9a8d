#include "format/baked.hpp"

#include "core/limits.hpp"
#include "effects/shatter_settings.hpp"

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

const char* unpack_shards(const BakedSettings& baked, Shards& shards) {
  std::vector<PackedVertex> vertices;
  std::vector<PackedSection> sections;
  std::vector<PackedShard> records;
  std::vector<Vec3> hulls;
  if (!unpack(baked.vertices, vertices) || !unpack(baked.indices, shards.mesh.indices) ||
      !unpack(baked.sections, sections) || !unpack(baked.shards, records) || !unpack(baked.hulls, hulls)) {
    return "A buffer ends in the middle of a record.";
  }
  shards.mesh.vertices.reserve(vertices.size());
  for (const PackedVertex& packed : vertices) {
    const vec3 normal = vec3(packed.normal[0], packed.normal[1], packed.normal[2]) / packed_normal_unit;
    shards.mesh.vertices.push_back({packed.position, plain(normal), packed.uv, packed.color, packed.shard});
  }
  std::uint32_t first = 0;
  for (const PackedSection& packed : sections) {
    shards.mesh.sections.push_back({{first, packed.index_count}, packed.material, packed.inner != 0});
    first += packed.index_count;
  }
  std::span<const Vec3> points = hulls;
  for (const PackedShard& packed : records) {
    if (packed.hull_points > points.size()) {
      return "The hulls have too few points.";
    }
    shards.shards.push_back(
        {packed.center, packed.volume, {points.begin(), points.begin() + packed.hull_points}, packed.fixed != 0});
    points = points.subspan(packed.hull_points);
  }
  return fault_in(shards);
}

bool unpack_pattern(const PatternSettings& pattern, const Node& shatter, ActorAssets& assets) {
  std::vector<vec2> corners;
  std::vector<std::uint32_t> outlines;
  if (!unpack(pattern.corners, corners) || !unpack(pattern.pieces, outlines) || !Prisms::is_sound(corners, outlines)) {
    return false;
  }
  assets.patterns.emplace_back(pattern.aspect, corners, outlines, settings_of<ShatterSettings>(shatter).crack_width);
  return true;
}

} // namespace

Table BakedSettings::table() {
  using Settings = BakedSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(aspect, "Aspect", "Its picture's width over its height.").within(1e-5, 1e5),
      KAKERA_FIELD(size, "Size", "Its model's longest side.").within(0, 1e7),
      KAKERA_FIELD(clip_duration, "Clip duration", "In seconds.").within(0, 1e9),
      KAKERA_FIELD(track_position, "Position", "Of the model when the tracks were simulated.").within(-1e9, 1e9),
      KAKERA_FIELD(track_rotation, "Rotation", "Of the model when the tracks were simulated."),
      KAKERA_FIELD(track_scale, "Scale", "Of the model when the tracks were simulated."),
      KAKERA_FIELD(vertices, "Vertices", "32 bytes each."),
      KAKERA_FIELD(indices, "Indices", "4 bytes each."),
      KAKERA_FIELD(sections, "Sections", "12 bytes each."),
      KAKERA_FIELD(shards, "Shards", "20 bytes each."),
      KAKERA_FIELD(hulls, "Hull points", "12 bytes each."),
      KAKERA_FIELD(tracks, "Tracks", "Compressed motion."),
  };
  return table_for<Settings>(parameters);
}

Table PatternSettings::table() {
  using Settings = PatternSettings;
  static constexpr Parameter parameters[] = {
      KAKERA_FIELD(aspect, "Aspect", "The width over the height that it was made for.").within(1e-5, 1e5),
      KAKERA_FIELD(corners, "Corners", "Two floats each, as shares of the picture."),
      KAKERA_FIELD(pieces, "Pieces", "For each, its number of corners and then their indices."),
  };
  return table_for<Settings>(parameters);
}

std::string unpack(const Node& baked, const Node& actor, ActorAssets& assets) {
  const auto settings = settings_of<BakedSettings>(baked);
  assets.aspect = settings.aspect;
  assets.size = settings.size;
  assets.clip_duration = settings.clip_duration;
  assets.track_pose = {settings.track_position, from_angles(settings.track_rotation), settings.track_scale};
  const Node* shatter = actor.child("screen_shatter");
  for (const Node& child : baked.children) {
    if (child.kind == "surface") {
      assets.surfaces.push_back(settings_of<SurfaceSettings>(child));
    } else if (shatter != nullptr && (assets.patterns.size() == 8 ||
                                      !unpack_pattern(settings_of<PatternSettings>(child), *shatter, assets))) {
      return "A crack pattern is damaged or too large. Export the preset again.";
    }
  }
  std::string error;
  if (settings.shards && !settings.shards->empty()) {
    const auto shards = std::make_shared<Shards>();
    if (const char* fault = unpack_shards(settings, *shards)) {
      return std::string(fault) + " Export the preset again.";
    }
    assets.rubble = std::make_shared<Rubble>(shards);
    if (settings.tracks && !settings.tracks->empty()) {
      assets.tracks = Tracks::decode(*settings.tracks, shards->shards.size(), error);
    }
  }
  return error;
}

} // namespace kakera
