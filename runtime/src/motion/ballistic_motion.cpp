#include "motion/ballistic_motion.hpp"

namespace kakera {
namespace {

/// A later landing is an event when it has at least this fraction of the first one's speed.
constexpr float hard_landing = 0.45F;
/// At 60 ticks a second, 2,000 shards are planned in the time that a fall of 15 cm takes.
constexpr std::size_t plans_a_tick = 192;

} // namespace

BallisticMotion::BallisticMotion(const ShardSet& shards, const Environment& environment, std::size_t max_clusters)
    : shards_(shards), environment_(environment), trajectories_(shards.size()), places_(shards.size()),
      falls_(max_clusters) {
  due_.reserve(shards.size());
  waiting_.reserve(max_clusters > 0 ? shards.size() : 0);
}

void BallisticMotion::begin(const BrokenModel& model) {
  model_ = model;
  environment_.floor = model.floor;
  first_cluster_ = no_cluster;
  waiting_.clear();
  planned_ = 0;
  plans_due_ = INFINITY;
}

void BallisticMotion::release(const Release& release, std::vector<Landing>& landings) {
  const FreedShards& freed = *model_.freed;
  first_cluster_ = glm::min(first_cluster_, release.first_cluster);
  for (std::size_t index = release.first_cluster; index < freed.clusters.size(); ++index) {
    const Cluster& cluster = freed.clusters[index];
    const ClusterFall* parent = cluster.parent == no_cluster ? nullptr : &falls_[cluster.parent];
    falls_[index] = ClusterFall(model_, cluster, parent, shards_, environment_);
    if (const auto& landing = falls_[index].landing()) {
      landings.push_back(*landing);
    }
  }
  due_.clear();
  for (std::uint32_t place = release.first_shard; place < freed.order.size(); ++place) {
    places_[freed.order[place]] = place;
    const std::uint32_t cluster = freed.cluster_of[freed.order[place]];
    if (cluster != no_cluster && falls_[cluster].landing()) {
      waiting_.push_back(place);
      plans_due_ = glm::min(plans_due_, falls_[cluster].end());
    } else if (cluster == no_cluster || std::isfinite(falls_[cluster].end())) {
      due_.push_back(place);
    }
  }
  plan(due_, landings);
}

void BallisticMotion::prepare(float seconds, std::vector<Landing>& landings) {
  const std::size_t left = waiting_.size() - planned_;
  // The margin allows for rounding between the clocks.
  const std::size_t count = seconds + 1e-3F >= plans_due_ ? left : glm::min(left, plans_a_tick);
  plan(std::span(waiting_).subspan(planned_, count), landings);
  planned_ += count;
  plans_due_ = count == left ? INFINITY : plans_due_;
}

void BallisticMotion::plan(std::span<const std::uint32_t> places, std::vector<Landing>& landings) {
  if (places.empty()) {
    return;
  }
  TrajectoryStarts starts{.scale = longest(glm::abs(model_.pose.scale)), .environment = environment_};
  std::array<Body, most_lanes> leaving;
  while (!places.empty()) {
    const auto group = places.first(glm::min(places.size(), most_lanes - places[0] % most_lanes));
    places = places.subspan(group.size());
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
      const std::uint32_t shard = model_.freed->order[group[lane]];
      starts.bodies[lane] = &model_.bodies[shard];
      starts.faces[lane] = &shards_.resting_faces[shard];
      if (const std::uint32_t cluster = model_.freed->cluster_of[shard]; cluster != no_cluster) {
        leaving[lane] = falls_[cluster].leaving(model_.bodies[shard], shard);
        starts.bodies[lane] = &leaving[lane];
      }
    }
    trajectories_.plan(group, starts);
    for (const std::uint32_t place : group) {
      add_landings(place, landings);
    }
  }
}

void BallisticMotion::add_landings(std::uint32_t place, std::vector<Landing>& landings) const {
  for (std::size_t i = 0; i < TrajectoryBlock::landings && std::isfinite(trajectories_.landing_time(place, i)); ++i) {
    const float speed = trajectories_.landing_speed(place, i);
    if (i == 0 || speed > hard_landing * trajectories_.landing_speed(place, 0)) {
      landings.push_back({model_.freed->order[place], trajectories_.landing_time(place, i), speed});
    }
  }
}

std::uint32_t BallisticMotion::cluster_at(std::uint32_t shard, float seconds) const {
  std::uint32_t outermost = no_cluster;
  for (std::uint32_t cluster = model_.freed->cluster_of[shard];
       cluster != no_cluster && seconds < falls_[cluster].end(); cluster = model_.freed->clusters[cluster].parent) {
    outermost = cluster;
  }
  return outermost;
}

ShardPose BallisticMotion::after_split(std::uint32_t shard, ShardPose own) const {
  if (const std::uint32_t cluster = model_.freed->cluster_of[shard]; cluster != no_cluster) {
    own.turn *= falls_[cluster].last_turn();
  }
  return own;
}

ShardPose BallisticMotion::carried(std::uint32_t shard, const Transform& cluster) const {
  return {cluster(to_glm(model_.bodies[shard].pose.position)), cluster.rotation};
}

ShardPose BallisticMotion::pose(std::uint32_t shard, float seconds) const {
  const std::uint32_t cluster = cluster_at(shard, seconds);
  return cluster != no_cluster ? carried(shard, falls_[cluster].at(seconds))
                               : after_split(shard, trajectories_.sample(places_[shard], seconds));
}

void BallisticMotion::pose_all(float seconds, std::span<ShardPose> out) const {
  const FreedShards& freed = *model_.freed;
  trajectories_.sample_all(seconds, freed.order, out);
  // Parents come first, so a cluster that still holds overwrites what was worked out for the shards of its parent.
  for (std::size_t index = first_cluster_; index < freed.clusters.size(); ++index) {
    const Cluster& cluster = freed.clusters[index];
    const bool outermost = cluster.parent == no_cluster;
    if (seconds < falls_[index].end() && (outermost || seconds >= falls_[cluster.parent].end())) {
      const Transform moved = falls_[index].at(seconds);
      for (const std::uint32_t shard : freed.members(cluster)) {
        out[shard] = carried(shard, moved);
      }
    } else if (outermost) {
      for (const std::uint32_t shard : freed.members(cluster)) {
        out[shard] = after_split(shard, out[shard]);
      }
    }
  }
}

} // namespace kakera
