#pragma once

#include "bake/fracture.hpp"
#include "bake/launch.hpp"

// The fourth step of a bake turns launched shards into compressed tracks.
namespace kakera::bake {

/// Returns all on the stage that shards can hit. Only the world's floor, boxes and meshes are filled in.
simulate::World colliders_of(const document::Scene& scene, const SceneAssets& assets);

struct SimulatedTracks {
  Bytes bytes;
  bool draft = false; ///< The shards pass through each other, although the scene says that they collide.
};

/// Simulates shards, and keeps results by their inputs: recent ones in memory, and slow ones in the disk cache.
class SimulateStep {
public:
  /// Makes room in the cache for a scene with that many models, each with a draft and a full simulation.
  void reserve(std::size_t models) { cache_.set_capacity(2 * models + spare_entries); }

  /// `explode` is the model's glass_explode effect. With `allow_draft`, the result is a draft unless the full
  /// simulation is in the cache. Throws Error or Cancelled.
  SimulatedTracks run(const Node& explode, const FracturedModel& model, const Launch& launch,
                      const simulate::World& colliders, bool allow_draft, const Task& task);

  std::size_t cache_misses() const { return cache_misses_; }

private:
  /// Returns null if neither cache has it.
  Bytes find(std::uint64_t key);

  /// These hold the results of earlier edits, so that an undo is quick.
  static constexpr std::size_t spare_entries = 14;

  Recent<std::uint64_t, Bytes> cache_{spare_entries};
  std::size_t cache_misses_ = 0;
};

} // namespace kakera::bake
