#pragma once

#include "motion/kernels.hpp"
#include "motion/trajectory.hpp"

namespace kakera {

/// The fields of several trajectories, each with a lane for every one of them.
struct TrajectoryBlock {
  using Numbers = std::array<float, most_lanes>;
  using Triples = std::array<Numbers, 3>;

  struct Hop {
    Numbers time;
    Triples position, velocity, half_acceleration;
  };

  std::array<Hop, Trajectory::landings + 1> hops;
  Triples axis, settle_axis, down, up;
  Numbers rest_time, spin, settle_angle, coast, height, radius, floor_level;
};

/// Many shards' trajectories, laid out for vector instructions. Trajectory::at is the reference that they agree with.
class TrajectoryBatch {
public:
  explicit TrajectoryBatch(std::size_t count = 0) : blocks_((count + most_lanes - 1) / most_lanes) {}

  void set(std::size_t shard, const Trajectory& trajectory);
  /// Samples only as many as `places` lists, from the first on, and puts each at its place in `out`.
  void sample_into(float seconds, std::span<const std::uint32_t> places, std::span<ShardPose> out,
                   const Kernels& kernels = fastest_kernels()) const {
    kernels.sample_trajectories(blocks_.data(), seconds, places, out.data());
  }

private:
  std::vector<TrajectoryBlock> blocks_;
};

} // namespace kakera
