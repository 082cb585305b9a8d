#include "bake/simulate.hpp"

#include "authoring/tracks.hpp"
#include "bake/content_hash.hpp"
#include "bake/disk_cache.hpp"
#include "document/settings.hpp"

namespace kakera::bake {
namespace {

/// Simulations run in whole multiples of this, so that a change of timing seldom needs a new one.
constexpr float simulation_seconds = 8;

/// The seconds of motion from the break until the last shard is gone or still.
float seconds_played(const ExplodeSettings& settings, std::span<const Body> bodies) {
  if (settings.breaks == Breaks::AtOnce) {
    return TimeWarp(settings.time_curve, settings.duration).motion_time(settings.duration);
  }
  float last_delay = 0;
  for (const Body& body : bodies) {
    last_delay = std::isfinite(body.delay) ? std::max(last_delay, body.delay) : last_delay;
  }
  return last_delay + static_cast<float>(settings.duration);
}

} // namespace

simulate::World colliders_of(const document::Scene& scene, const SceneAssets& assets) {
  const Node& stage = document::stage_of(scene);
  simulate::World world{.floor = settings_of<document::StageSettings>(stage).floor_plane()};
  for (const Node& node : stage.children) {
    if (node.kind != kinds::prop || !get(node, &document::PropSettings::obstacle)) {
      continue;
    }
    const auto prop = settings_of<document::PropSettings>(node);
    const Pose pose = prop.pose();
    const auto model = assets.prop_model(prop.model);
    if (model) {
      world.meshes.push_back({pose, {model, &model->mesh}});
    } else {
      world.boxes.push_back({pose});
    }
  }
  return world;
}

Bytes SimulateStep::find(std::uint64_t key) {
  if (const Bytes* known = cache_.find(key)) {
    return *known;
  }
  const auto kept = disk_cache().find(key);
  return kept ? cache_.put(key, std::make_shared<std::vector<std::uint8_t>>(kept->begin(), kept->end())) : nullptr;
}

SimulatedTracks SimulateStep::run(const Node& explode, const FracturedModel& model, const Launch& launch,
                                  const simulate::World& colliders, bool allow_draft, const Task& task) {
  const auto motion = settings_of<ExplodeSettings>(explode);
  const std::span<const Body> bodies = launch.bodies;
  simulate::World world = colliders;
  world.stages = launch.stages;
  world.gravity = motion.gravity;
  world.friction = motion.friction;
  world.bounce = motion.bounce;
  world.physics = settings_of<document::PhysicsSettings>(explode);
  world.duration = simulation_seconds * std::ceil(seconds_played(motion, bodies) / simulation_seconds + 1e-6F);

  std::uint64_t key = hash_of_simulation(model.shards, bodies, world);
  Bytes bytes = find(key);
  const bool draft = !bytes && allow_draft && world.physics.collide;
  if (draft) {
    world.physics.collide = false;
    key = hash_of_simulation(model.shards, bodies, world);
    bytes = find(key);
  }
  if (!bytes) {
    ++cache_misses_;
    const auto start = DiskCache::Clock::now();
    bytes = authoring::bytes_of(simulate::compress(simulate::simulate(model.shards, bodies, world, task), task));
    cache_.put(key, bytes);
    if (disk_cache().is_worth_keeping(start)) {
      disk_cache().keep(key, {bytes->begin(), bytes->end()});
    }
  }
  return {bytes, draft};
}

} // namespace kakera::bake
