#include "effects/explode/breakage.hpp"

#include "motion/ballistic_motion.hpp"
#include "motion/host_motion.hpp"
#include "motion/track_motion.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// The launch, the motion and the pool hold about this much for each shard, and clusters as much again.
constexpr double bytes_per_shard = 800;
/// One hit breaks only a part of the model, so its chips and dust are this much smaller.
constexpr float particles_of_hit = 0.35F;

std::size_t max_clusters(const Breakable& model) { return model.bonds != nullptr ? model.shards.size() : 0; }

std::unique_ptr<ShardMotion> make_motion(const Breakable& model) {
  const ExplodeSettings& settings = model.settings;
  std::unique_ptr<ShardMotion> motion = std::make_unique<BallisticMotion>(
      model.shards, Environment{settings.gravity, settings.bounce, settings.friction}, max_clusters(model));
  if (settings.motion != Motion::Ballistic && model.tracks != nullptr) {
    motion = std::make_unique<TrackMotion>(*model.tracks, model.actor.assets.track_pose, model.shards.size(),
                                           std::move(motion));
  }
  if (settings.motion == Motion::Host) {
    motion = std::make_unique<HostMotion>(model.shards.size(), std::move(motion));
  }
  return motion;
}

} // namespace

Breakage::Breakage(const Breakable& model, std::span<Body> bodies, std::size_t max_hits, Cost& cost)
    : model_(model), bodies_(bodies), centers_(bodies.size()),
      launcher_(model.shards,
                {model.settings.falloff, model.settings.spread, model.settings.spin, model.settings.spread_time,
                 model.settings.inherit, model.actor.assets.is_flat},
                bodies),
      motion_(make_motion(model)) {
  for (const Shard& shard : model.shards.shards->shards) {
    breakable_count_ += shard.fixed ? 0 : 1;
  }
  if (model.breaks_at_hits()) {
    damage_.emplace(model.shards, model.bonds, model.settings, centers_);
    outcomes_.reserve(max_hits + bodies.size() / 2 + 1);
    emitter_.lifetime = model.settings.ending == Ending::Stay ? 1e9F : static_cast<float>(model.settings.duration);
  }
  freed_.order.reserve(bodies.size());
  freed_.clusters.reserve(max_clusters(model));
  freed_.cluster_of.resize(bodies.size());
  freed_.struck.resize(bodies.size());
  landings_.reserve(motion_->max_landings());
  emitter_.bodies = bodies;
  emitter_.struck = freed_.struck;

  const auto shards = static_cast<double>(bodies.size());
  const auto bonds = static_cast<double>(model.bonds != nullptr ? model.bonds->bond_count() : 0);
  cost.bytes += bytes_per_shard * (shards + static_cast<double>(max_clusters(model))) +
                static_cast<double>(outcomes_.capacity() * sizeof(Outcome));
  // One tick may take every hit and launch every shard, and each tick looks at every landing.
  cost.steps += 30 * shards + 5 * static_cast<double>(motion_->max_landings()) +
                static_cast<double>(max_hits) * (0.3 * shards + 0.1 * bonds);
}

void Breakage::set_seed(std::uint32_t seed) {
  emitter_.seed = seed;
  launcher_.set_seed(seed);
}

void Breakage::stand(const Break& moment) {
  state_ = {moment.copy.pose, moment.velocity, moment.spin};
  linear_ = mat3(state_.pose.matrix());
  const auto rig = model_.rig_pose(moment.copy);
  is_as_cut_ = !rig;
  for (std::uint32_t shard = 0; shard < bodies_.size(); ++shard) {
    const Transform place = model_.place(shard, rig);
    centers_[shard] = place.position;
    bodies_[shard].pose = plain(body_pose(state_.pose, place));
  }
  emitter_.size = longest((model_.shards.high - model_.shards.low) * glm::abs(state_.pose.scale)) *
                  (damage_ ? particles_of_hit : 1);
  emitter_.floor = moment.floor;
  mend();
}

void Breakage::mend() {
  for (Body& body : bodies_) {
    body = {.pose = body.pose};
  }
  if (damage_) {
    damage_->reset();
  }
  freed_.order.clear();
  freed_.clusters.clear();
  std::fill(freed_.cluster_of.begin(), freed_.cluster_of.end(), no_cluster);
  std::fill(freed_.struck.begin(), freed_.struck.end(), 0);
  landings_.clear();
  first_landing_ = INFINITY;
  outcomes_.clear();
  was_simulated_ = true;
  emitter_.blast = {.time = INFINITY};
  motion_->begin({state_.pose, is_as_cut_, bodies_, &freed_, emitter_.floor, emitter_.seed});
}

bool Breakage::free_shards(const Strike& strike) {
  if (damage_ && strike.blow) {
    return damage_->strike(*strike.blow, freed_.order);
  }
  for (std::uint32_t shard = 0; shard < bodies_.size(); ++shard) {
    if (!model_.shards.shards->shards[shard].fixed) {
      freed_.order.push_back(shard);
    }
  }
  return true;
}

void Breakage::strike(Strike strike) {
  Release release{static_cast<std::uint32_t>(freed_.order.size()), static_cast<std::uint32_t>(freed_.clusters.size())};
  if (!free_shards(strike)) {
    return;
  }
  release.was_simulated = was_simulated_ = was_simulated_ && !strike.from_game;
  Blast& blast = strike.blast;
  blast.time = static_cast<float>(strike.time);
  blast.reach = glm::max(strike.blow ? strike.blow->radius * longest(glm::abs(state_.pose.scale)) : 0, 1e-9F);
  for (const Body& body : strike.blow ? std::span<Body>() : bodies_) {
    blast.reach = glm::max(blast.reach, glm::distance(to_glm(body.pose.position), blast.impact));
  }
  for (const std::uint32_t shard : freed_from(release.first_shard)) {
    freed_.struck[shard] = 1;
  }
  launcher_.launch(state_, blast, freed_from(release.first_shard));
  add_chunks(release.first_shard, freed_.order.size() - release.first_shard, no_cluster, 0);
  emitter_.blast = blast;

  if (damage_) {
    // The particles of earlier hits are still in the air, so what all of them share must not change.
    emitter_.blast.speed = model_.settings.strength / 2;
    emitter_.blast.push = vec3(0);
    Outcome& hit = outcomes_.emplace_back(Outcome{Outcome::Hit, strike.time, 0, blast.impact, strike.first_move});
    collapse(strike);
    for (const std::uint32_t shard : freed_from(release.first_shard)) {
      hit.mass += bodies_[shard].mass;
    }
    if (is_destroyed()) {
      outcomes_.push_back({Outcome::Destruction, strike.time, 0, blast.impact, strike.first_move});
    }
  }
  const std::size_t known_landings = landings_.size();
  motion_->release(release, landings_);
  for (const Landing& landing : std::span(landings_).subspan(known_landings)) {
    first_landing_ = glm::min(first_landing_, landing.time);
  }
}

void Breakage::collapse(const Strike& strike) {
  for (std::uint32_t first = freed_.order.size(); damage_ && damage_->free_island(freed_.order);
       first = freed_.order.size()) {
    const auto island = freed_from(first);
    const auto count = static_cast<std::uint32_t>(island.size());
    const Body whole = launcher_.drop(state_, strike.blast, island);
    if (count > 1) {
      outcomes_.push_back({Outcome::Collapse, strike.time, whole.mass, to_glm(whole.pose.position), strike.first_move});
      add_chunks(first, count, add_cluster({no_cluster, first, count, INFINITY}), 0);
    }
  }
}

std::uint32_t Breakage::add_cluster(const Cluster& cluster) {
  for (const std::uint32_t shard : freed_.members(cluster)) {
    freed_.cluster_of[shard] = freed_.clusters.size();
  }
  freed_.clusters.push_back(cluster);
  return freed_.clusters.size() - 1;
}

void Breakage::add_chunks(std::uint32_t first, std::uint32_t count, std::uint32_t parent, std::size_t level) {
  const auto chunks = model_.bonds != nullptr ? model_.bonds->chunks() : std::span<const PackedChunk>();
  if (chunks.empty() || level == PackedChunk().size()) {
    return;
  }
  const auto shards = std::span(freed_.order).subspan(first, count);
  std::sort(shards.begin(), shards.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(chunks[a][level], a) < std::pair(chunks[b][level], b);
  });
  const auto wait = static_cast<float>(model_.settings.break_again_after);
  for (std::uint32_t begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && chunks[shards[end]][level] == chunks[shards[begin]][level]) {
      ++end;
    }
    const Cluster chunk{parent, first + begin, end - begin, wait > 0 ? wait : INFINITY};
    if (chunk.count == 1) {
      continue;
    }
    if (parent == no_cluster) {
      launcher_.join(freed_.members(chunk));
    }
    const bool is_whole_parent = parent != no_cluster && chunk.count == count;
    add_chunks(chunk.first, chunk.count, is_whole_parent ? parent : add_cluster(chunk), level + 1);
  }
}

ShardPose Breakage::shard_pose(std::uint32_t shard, double played) const {
  return bodies_[shard].mass > 0 ? motion_->pose(shard, model_.motion_time(played))
                                 : ShardPose{to_glm(bodies_[shard].pose.position)};
}

} // namespace kakera
