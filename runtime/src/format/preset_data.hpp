#pragma once

#include "effects/assets.hpp"
#include "format/links.hpp"

#include <mutex>

namespace kakera {

/// A mesh in a game's conventions.
struct ConvertedMesh {
  std::uint64_t source = 0;
  Conventions conventions;
  Shards shards;
  std::uint64_t id = next_mesh_id();
};

struct Preset::Data {
  RootSettings settings;
  std::vector<Node> actors;
  std::vector<AnchorSettings> anchors;
  std::vector<Link> links;
  Assets assets;

  std::uint64_t first_foreign_mesh = 0; ///< Its own meshes have lower ids, and its instances' do not.
  mutable std::mutex converted_mutex;
  mutable std::vector<std::shared_ptr<const ConvertedMesh>> converted;
};

} // namespace kakera
