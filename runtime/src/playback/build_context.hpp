#pragma once

#include "foundation/shared_mesh.hpp"
#include "playback/assets.hpp"
#include "playback/cost.hpp"
#include "playback/frame_layout.hpp"
#include "playback/hit_list.hpp"

#include <kakera/instance.hpp>

#include <functional>
#include <tuple>

namespace kakera {

/// Names a mesh that the runtime generates: its shape, how many of that shape, and the seed that varies them.
using MeshKey = std::tuple<std::string_view, std::uint32_t, std::uint32_t>;
using GeneratedMeshes = std::map<MeshKey, SharedMesh>;

/// What actors and effects are built with, and where they declare what they need.
struct BuildContext {
  const Assets& assets;
  const Options& options;
  std::uint32_t seed; ///< The designer's. Shapes follow it whatever an instance's seed, so that instances share them.
  const GeneratedMeshes& preset_meshes;
  GeneratedMeshes& own_meshes; ///< It takes the meshes that the preset lacks, as an override can ask for.
  FrameLayout& layout;
  Cost& cost;
  HitList& hits;
  std::uint32_t voices = 0; ///< How many the sounds have taken so far.

  /// Returns the index of these buffers in every frame.
  std::size_t reserve(const BufferSizes& sizes);
  /// Finds the mesh, or has `make` generate it.
  const SharedMesh& mesh(const MeshKey& key, const std::function<SharedMesh()>& make);
  const SharedMesh& quads(std::uint32_t count);
  /// Declares a mesh that the preset's assets hold.
  void use(const SharedMesh& mesh);
  void use(const ShardSet& shards, bool shared);
};

} // namespace kakera
