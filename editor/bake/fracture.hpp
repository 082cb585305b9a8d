#pragma once

#include "authoring/packing.hpp"
#include "bake/playable_scene.hpp"
#include "fracture/fracture.hpp"
#include "platform/recent.hpp"

// The second step of a bake cuts each model into shards.
namespace kakera::bake {

struct FracturedModel {
  Shards shards;
  BakedSettings packed; ///< Only what describes its shards, their bonds and their bones is filled in.
  std::vector<std::string> diagnosis;
};

/// Cuts models, and keeps recent results by their inputs.
class FractureStep {
public:
  /// Makes room in the cache for a scene with that many models.
  void reserve(std::size_t models) { cache_.set_capacity(models + spare_entries); }

  /// Cuts the model as it is `clip_time` seconds into the actor's clip. Throws Error or Cancelled.
  std::shared_ptr<const FracturedModel> run(const document::Scene& scene, const Node& actor,
                                            const importer::Model& model, double clip_time, const Task& task);

  std::size_t cache_misses() const { return cache_misses_; }

private:
  struct Key {
    std::uint64_t model_hash;
    std::string clip;
    double clip_time;
    fracture::Settings settings;
    std::optional<document::BreakAgainSettings> bonds; ///< It is empty for a model that needs none.
    Spots pinned;
    bool operator==(const Key&) const = default;
  };

  /// These hold the results of earlier edits, so that an undo is quick.
  static constexpr std::size_t spare_entries = 5;

  Recent<Key, std::shared_ptr<const FracturedModel>> cache_{spare_entries};
  std::size_t cache_misses_ = 0;
};

} // namespace kakera::bake
