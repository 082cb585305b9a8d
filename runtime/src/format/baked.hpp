#pragma once

#include "playback/assets.hpp"
#include "schema/declaration.hpp"
#include "shards/packed_records.hpp"

namespace kakera {

struct BakedSettings {
  float aspect = 1;
  float size = 1;
  double clip_duration = 0;
  vec3 track_position{0};
  vec3 track_rotation{0};
  vec3 track_scale{1};
  std::string intact_model;
  Bytes mesh, sections, shards, tracks;
  Bytes vertices, indices, hulls; ///< These are read only where there is no `mesh`.
  Bytes bonds, faces, chunks;
  std::string bone_names;
  double cut_time = 0;
  Bytes shard_bones, bone_keys;

  static constexpr auto declare() {
    using Settings = BakedSettings;
    return std::array{
        KAKERA_FIELD(aspect, "Aspect", "Its picture's width over its height.").within(1e-5, 1e5),
        KAKERA_FIELD(size, "Size", "Its model's longest side.").within(0, 1e7),
        KAKERA_FIELD(clip_duration, "Clip duration", "In seconds.").within(0, 1e9),
        KAKERA_FIELD(track_position, "Position", "Of the model when the tracks were simulated.").within(-1e9, 1e9),
        KAKERA_FIELD(track_rotation, "Rotation", "Of the model when the tracks were simulated."),
        KAKERA_FIELD(track_scale, "Scale", "Of the model when the tracks were simulated."),
        KAKERA_FIELD(intact_model, "Intact model", "A GLB file of the model as it was imported."),
        KAKERA_FIELD(mesh, "Mesh", "Compressed vertices, indices and hull points."),
        KAKERA_FIELD(vertices, "Vertices", "32 bytes each, where there is no mesh."),
        KAKERA_FIELD(indices, "Indices", "4 bytes each, where there is no mesh."),
        KAKERA_FIELD(sections, "Sections", "12 bytes each."),
        KAKERA_FIELD(shards, "Shards", "20 bytes each."),
        KAKERA_FIELD(hulls, "Hull points", "12 bytes each, where there is no mesh."),
        KAKERA_FIELD(tracks, "Tracks", "Compressed motion."),
        KAKERA_FIELD(bonds, "Bonds", "8 bytes each."),
        KAKERA_FIELD(faces, "Inner faces", "8 bytes each."),
        KAKERA_FIELD(chunks, "Large shards", "4 bytes for each shard."),
        KAKERA_FIELD(bone_names, "Bone names", "They are separated by |."),
        KAKERA_FIELD(cut_time, "Cut time", "The seconds into its clip at which the model was cut.").within(0, 1e9),
        KAKERA_FIELD(shard_bones, "Shards' bones", "2 bytes for each shard."),
        KAKERA_FIELD(bone_keys, "Bone keys", "40 bytes each."),
    };
  }
};

struct PatternSettings {
  float aspect = 1;
  Bytes corners, pieces;

  static constexpr auto declare() {
    using Settings = PatternSettings;
    return std::array{
        KAKERA_FIELD(aspect, "Aspect", "The width over the height that it was made for.").within(1e-5, 1e5),
        KAKERA_FIELD(corners, "Corners", "Two floats each, as fractions of the picture."),
        KAKERA_FIELD(pieces, "Pieces", "For each, its number of corners and then their indices."),
    };
  }
};

/// Unpacks and checks a "baked" node into `assets`, which is one of `all`. Returns what is wrong with it, or nothing.
std::string unpack(const Node& baked, const Node& actor, ActorAssets& assets, const Assets& all);

} // namespace kakera
