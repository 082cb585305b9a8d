#include "bake/baker.hpp"

#include "authoring/grammar.hpp"
#include "authoring/writer.hpp"
#include "bake/assemble.hpp"
#include "bake/break_order.hpp"
#include "bake/checks.hpp"
#include "bake/import.hpp"
#include "bake/launch.hpp"
#include "bake/simulate.hpp"
#include "bake/sprite_pieces.hpp"
#include "bake/time_left.hpp"
#include "platform/error.hpp"

namespace kakera::bake {
namespace {

/// Runs a step for one model. An Error becomes a problem of that model's explosion, and the other models go on.
template <class Step>
void run_for_model(const document::Scene& scene, std::uint32_t actor, Baked& baked, const Step& step) {
  try {
    step();
  } catch (const Error& error) {
    const Node& node = scene.children[actor];
    const std::string pointer = document::pointer_to(scene, {actor}) +
                                document::scene_grammar().pointer(node, *node.child(kinds::glass_explode));
    baked.problems.push_back({Severity::Error, pointer, error.what()});
  }
}

/// Reports the simulations of one batch as one step, in which each model counts by its shards.
class BatchProgress {
public:
  BatchProgress(const std::map<std::uint32_t, Launch>& launches, const Task& task) : task_(task) {
    for (const auto& [actor, launch] : launches) {
      total_ += static_cast<double>(launch.bodies.size());
    }
  }

  /// Returns the task for the next model. It must not outlive this.
  Task next(const Launch& launch) {
    const auto own = static_cast<double>(launch.bodies.size());
    const double before = std::exchange(begun_, begun_ + own);
    // The pace is this model's own, since those before it may have come from a cache.
    const auto start = std::chrono::steady_clock::now();
    return {task_.stop, [this, before, own, start](std::string_view step, double fraction) {
              const auto elapsed = std::chrono::steady_clock::now() - start;
              task_.report(with_time_left(step, fraction * own / (total_ - before), elapsed),
                           (before + fraction * own) / total_);
            }};
  }

private:
  const Task& task_;
  double total_ = 0;
  double begun_ = 0;
};

/// The last step writes the bytes and loads them as a game would, so that the preview cannot differ from the export.
void write_and_load(const PresetAssembly& preset, const document::Scene& scene, SceneAssets assets, Baked& baked) {
  baked.bytes = authoring::file_text(preset_grammar(), preset.tree());
  const Loaded loaded = load(baked.bytes);
  baked.problems.insert(baked.problems.end(), loaded.diagnostics.begin(), loaded.diagnostics.end());
  if (!loaded.preset) {
    return;
  }
  PlayableScene playable{std::move(assets), *loaded.preset, scene};
  for (const TextureSlot& slot : playable.preset.textures()) {
    playable.textures.push_back(preset.textures().find(slot.path));
  }
  playable.sounds = sounds_by_slot(playable.preset, playable);
  baked.playable = std::make_shared<const PlayableScene>(std::move(playable));
}

} // namespace

struct Baker::Steps {
  FractureStep fracture;
  SimulateStep simulate;
};

Baker::Baker(importer::Library& library) : library_(library), steps_(std::make_unique<Steps>()) {}
Baker::~Baker() = default;

Baked Baker::bake(const document::Scene& scene, const Request& request, const Task& task) {
  Baked baked;
  SceneAssets assets = import_assets(scene, library_, baked.problems, task);
  check_points(scene, baked.problems);
  const simulate::World colliders = colliders_of(scene, assets);
  PresetAssembly preset(scene, assets, task);
  for (const auto& [actor, pieces] : cut_sprites(scene, assets, preset.tree(), baked.problems)) {
    preset.add_shards(actor, pieces);
  }

  // Muted models count too, so that soloing one does not push the others out of the caches.
  const std::size_t models = std::ranges::count(scene.children, kinds::model, &Node::kind);
  steps_->fracture.reserve(models);
  steps_->simulate.reserve(models);

  std::vector<std::shared_ptr<const FracturedModel>> fractured(assets.models.size());
  for (BreakOrder order(scene, assets); !order.done();) {
    std::vector<std::uint32_t> batch;
    for (const ModelBreak& next : order.next_batch(preset.tree())) {
      run_for_model(scene, next.actor, baked, [&] {
        const Node& actor = scene.children[next.actor];
        fractured[next.actor] = steps_->fracture.run(scene, actor, *assets.models[next.actor], next.clip_time, task);
        preset.add_shards(next.actor, *fractured[next.actor]);
        baked.diagnoses[actor.name] = fractured[next.actor]->diagnosis;
        batch.push_back(next.actor);
      });
    }
    const auto launches = launch_shards(scene, preset.tree(), batch);
    BatchProgress progress(launches, task);
    for (const auto& entry : launches) {
      const std::uint32_t actor = entry.first;
      const Launch& launch = entry.second;
      run_for_model(scene, actor, baked, [&] {
        const Node& explode = *scene.children[actor].child(kinds::glass_explode);
        const SimulatedTracks tracks = steps_->simulate.run(explode, *fractured[actor], launch, colliders,
                                                            request.allow_draft, progress.next(launch));
        preset.add_tracks(actor, tracks.bytes, launch.pose);
        baked.draft = baked.draft || tracks.draft;
      });
    }
    task.check();
  }

  preset.add_preview(document::preview_text(scene, request.folder), stage_files(scene, assets));
  task.check();
  write_and_load(preset, scene, std::move(assets), baked);
  return baked;
}

std::size_t Baker::slow_steps() const { return steps_->fracture.cache_misses() + steps_->simulate.cache_misses(); }

} // namespace kakera::bake
