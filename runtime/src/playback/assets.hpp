#pragma once

#include "motion/tracks.hpp"
#include "playback/surface_settings.hpp"
#include "shards/bond_graph.hpp"
#include "shards/prisms.hpp"
#include "shards/skeleton.hpp"

#include <kakera/instance.hpp>

#include <map>

namespace kakera {

/// What the editor worked out for one actor. A preset written by hand leaves it as it is here.
struct ActorAssets {
  float aspect = 1;       ///< Its picture's width over its height.
  int pixel_rows = 0;     ///< Its picture's height, or 0 where that is not known.
  bool has_holes = false; ///< Some of its picture is clear.
  float size = 1;         ///< The longest side of its model, in metres.
  double clip_duration = 0;
  bool is_screen = false;
  bool is_flat = false;     ///< Its shards are pieces of a picture, and stay in its plane.
  int texture = no_texture; ///< Its picture's slot.
  std::vector<BakedSurface> surfaces;
  std::shared_ptr<const ShardSet> shard_set;
  std::shared_ptr<const BondGraph> bonds; ///< Only a model that breaks at hits, or breaks again, has them.
  std::shared_ptr<const Skeleton> skeleton;
  std::shared_ptr<const Tracks> tracks;
  Transform track_pose; ///< Where the model stood when the tracks were simulated.
  std::vector<Prisms> patterns;
};

/// All that a preset's instances share.
struct Assets {
  std::vector<std::string> actor_names;
  std::vector<std::string> anchor_names;
  std::vector<std::string> point_names;
  std::vector<TextureSlot> textures;
  std::vector<SoundSlot> sounds;
  std::vector<ActorAssets> actors;

  int add_texture(TextureSlot slot) {
    const int index = static_cast<int>(textures.size());
    if (!slot.path.empty() && !slot.capture) {
      slots_by_path_.try_emplace(slot.path, index);
    }
    textures.push_back(std::move(slot));
    return index;
  }

  /// The first slot that holds the picture, or no_texture.
  int slot_of(std::string_view path) const {
    const auto found = slots_by_path_.find(path);
    return found == slots_by_path_.end() ? no_texture : found->second;
  }

  /// The slot that holds the sound, or no_sound.
  int sound_slot_of(std::string_view path) const {
    for (std::size_t slot = 0; slot < sounds.size(); ++slot) {
      if (sounds[slot].path == path) {
        return static_cast<int>(slot);
      }
    }
    return no_sound;
  }

private:
  std::map<std::string, int, std::less<>> slots_by_path_;
};

inline std::optional<std::uint32_t> index_in(std::span<const std::string> names, std::string_view name) {
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    if (names[index] == name) {
      return index;
    }
  }
  return std::nullopt;
}

} // namespace kakera
