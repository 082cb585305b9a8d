// Baking scenes that hold many models, or many shards.
#include "bake/disk_cache.hpp"
#include "processor_time.hpp"
#include "support/folders.hpp"
#include "support/many_models.hpp"

namespace kakera::bench {
namespace {

constexpr int shards = 30;

/// Each bottle breaks when the shards of the one before it land.
document::Scene chain_of_bottles(std::size_t count) {
  document::Scene scene = row_of_bottles(count, shards);
  for (std::size_t actor = 1; actor < count; ++actor) {
    const Node& before = scene.children[actor - 1];
    document::set_value(scene, {actor, 0}, &Timing::after, before.name + "." + before.children[0].name + ".landed");
  }
  return scene;
}

} // namespace

void baking() {
  const document::Scene few = row_of_bottles(5, shards);
  document::Scene many = row_of_bottles(50, shards);
  importer::Library library;
  bake::Baker warm(library);
  warm.bake(many);
  int edits = 0;
  const auto edit_look = [&] {
    document::set_value(many, *document::main_effect(many), &ExplodeSettings::rim, ++edits % 100 / 100.0F);
    warm.bake(many);
  };
  const auto times = seconds({[&] { baked(many); }, [&] { baked(few); }, edit_look});
  at_most("Baking 50 models over 5", times[0] / times[1], 12);
  note("Baking 50 models: seconds", times[0]);
  note("50 baked models: an edit of look over the first bake", times[2] / times[0]);

  const document::Scene long_chain = chain_of_bottles(50);
  const document::Scene short_chain = chain_of_bottles(5);
  note("Baking a chain of 50 models over a chain of 5",
       time_ratio([&] { baked(long_chain); }, [&] { baked(short_chain); }));
}

void colliding() {
  for (const std::string name : {"stone-statue", "bottle"}) {
    const document::Scene many = scene_of(name, {{"shards", "1000"}});
    const document::Scene few = scene_of(name, {{"shards", "100"}});
    // The library holds the model, so that importing it does not pad the smaller bake.
    importer::Library library;
    const auto bake_of = [&](const document::Scene& scene) { return [&] { bake::Baker(library).bake(scene); }; };
    bake_of(few)();
    const auto times = processor_seconds({bake_of(many), bake_of(few)});
    note("Baking " + name + " in 1,000 colliding shards: seconds", times[0]);
    at_most("Baking " + name + " in 1,000 colliding shards over 100", times[0] / times[1], 12);

    const ScratchFolder folder;
    bake::set_disk_cache({folder.path()});
    bake_of(many)();
    note("Baking " + name + " in 1,000 colliding shards: from the disk cache, over the first time",
         processor_seconds({bake_of(many)})[0] / times[0]);
    bake::set_disk_cache({});
  }
}

} // namespace kakera::bench
