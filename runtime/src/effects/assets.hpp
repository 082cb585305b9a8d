#pragma once

#include "effects/settings.hpp"
#include "shards/prisms.hpp"
#include "shards/rubble.hpp"
#include "shards/tracks.hpp"

#include <kakera/preset.hpp>

namespace kakera {

/// What the editor worked out for one actor. A preset written by hand leaves it as it is here.
struct ActorAssets {
  float aspect = 1; ///< Of its picture.
  float size = 1;   ///< The longest side of its model, in metres.
  double clip_duration = 0;
  bool is_screen = false;
  int texture = no_texture; ///< Its picture's slot.
  std::vector<SurfaceSettings> surfaces;
  std::shared_ptr<const Rubble> rubble;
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
  std::vector<ActorAssets> actors;

  int slot_of(std::string_view path) const {
    for (std::size_t slot = 0; slot < textures.size() && !path.empty(); ++slot) {
      if (textures[slot].path == path && !textures[slot].capture) {
        return static_cast<int>(slot);
      }
    }
    return no_texture;
  }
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
