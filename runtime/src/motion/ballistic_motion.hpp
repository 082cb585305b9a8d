#pragma once

#include "motion/cluster_fall.hpp"
#include "motion/trajectories.hpp"

namespace kakera {

/// Each shard and each cluster follows a trajectory in closed form, and meets nothing but the floor.
class BallisticMotion : public ShardMotion {
public:
  /// It keeps the reference to `shards`. The floor comes with each break.
  BallisticMotion(const ShardSet& shards, const Environment& environment, std::size_t max_clusters);

  void begin(const BrokenModel& model) override;
  void release(const Release& release, std::vector<Landing>& landings) override;
  void prepare(float seconds, std::vector<Landing>& landings) override;
  ShardPose pose(std::uint32_t shard, float seconds) const override;
  void pose_all(float seconds, std::span<ShardPose> out) const override;
  std::uint32_t cluster_at(std::uint32_t shard, float seconds) const override;
  std::size_t max_landings() const override { return TrajectoryBlock::landings * places_.size() + falls_.size(); }

private:
  /// `places` are where the shards are in FreedShards::order, and rise.
  void plan(std::span<const std::uint32_t> places, std::vector<Landing>& landings);
  void add_landings(std::uint32_t place, std::vector<Landing>& landings) const;
  /// A shard's own trajectory starts where its cluster splits, so its turn adds to the cluster's.
  ShardPose after_split(std::uint32_t shard, ShardPose own) const;
  ShardPose carried(std::uint32_t shard, const Transform& cluster) const;

  const ShardSet& shards_;
  Environment environment_;
  BrokenModel model_;
  /// They are in the order in which the shards were freed, so that standing ones cost nothing.
  Trajectories trajectories_;
  std::vector<std::uint32_t> places_; ///< Each shard that is loose has its place in that order here.
  std::vector<std::uint32_t> due_;    ///< These places are planned as they are released.
  std::vector<ClusterFall> falls_;
  /// A cluster's shards need no trajectories until it lands. Their places wait here, to keep the frame of a collapse
  /// short.
  std::vector<std::uint32_t> waiting_;
  std::size_t planned_ = 0;                  ///< This many of them have been planned since.
  float plans_due_ = INFINITY;               ///< The first cluster of the rest lands then.
  std::uint32_t first_cluster_ = no_cluster; ///< The clusters before this one were released to another motion.
};

} // namespace kakera
