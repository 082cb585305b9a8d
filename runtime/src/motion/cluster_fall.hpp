#pragma once

#include "motion/shard_motion.hpp"
#include "motion/trajectories.hpp"

namespace kakera {

/// The arc of a cluster, from when it begins to move on its own until it splits.
class ClusterFall {
public:
  ClusterFall() = default;
  /// `parent` is the fall of the cluster's parent, or null.
  ClusterFall(const BrokenModel& model, const Cluster& cluster, const ClusterFall* parent, const ShardSet& shards,
              const Environment& environment);

  /// Leads from where its shards stood to where they are.
  Transform at(float seconds) const;
  /// It is infinite for a cluster that never splits.
  float end() const { return end_; }
  quat last_turn() const { return last_.rotation; }
  /// It is empty when the cluster splits in the air, or never.
  const std::optional<Landing>& landing() const { return landing_; }
  /// How a piece that stood as `stood` leaves at the split. `index` varies its scatter.
  Body leaving(const Body& stood, std::uint32_t index) const;

private:
  /// The seconds until its lowest shard meets the floor, if it has turned by `turn` by then.
  Landing first_touch(const BrokenModel& model, const Cluster& cluster, const ShardSet& shards, quat turn) const;

  float start_ = 0, end_ = INFINITY;
  vec3 stood_at_{0}; ///< Its centre of mass was here before the break.
  vec3 position_{0}, velocity_{0};
  vec3 spin_{0}; ///< An axis times radians a second.
  quat first_turn_ = no_rotation;
  Transform last_; ///< This is `at(end_)`.
  float size_ = 0; ///< This is the model's longest side.
  std::uint32_t seed_ = 0;
  Environment environment_;
  std::optional<Landing> landing_;
};

} // namespace kakera
