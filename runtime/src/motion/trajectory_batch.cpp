#include "motion/trajectory_batch.hpp"

#include <tuple>

namespace kakera {

void TrajectoryBatch::set(std::size_t shard, const Trajectory& trajectory) {
  TrajectoryBlock& block = blocks_[shard / most_lanes];
  const std::size_t lane = shard % most_lanes;
  const auto put = [lane](TrajectoryBlock::Triples& triples, vec3 v) {
    std::tie(triples[0][lane], triples[1][lane], triples[2][lane]) = std::tie(v.x, v.y, v.z);
  };
  for (std::size_t i = 0; i < block.hops.size(); ++i) {
    block.hops[i].time[lane] = trajectory.hops_[i].time;
    put(block.hops[i].position, trajectory.hops_[i].position);
    put(block.hops[i].velocity, trajectory.hops_[i].velocity);
    put(block.hops[i].half_acceleration, trajectory.hops_[i].half_acceleration);
  }
  put(block.axis, trajectory.axis_);
  put(block.settle_axis, trajectory.settle_axis_);
  put(block.down, trajectory.face_.down);
  put(block.up, trajectory.up_);
  block.rest_time[lane] = trajectory.rest_time_;
  block.spin[lane] = trajectory.spin_;
  block.settle_angle[lane] = trajectory.settle_angle_;
  block.coast[lane] = trajectory.coast_;
  block.height[lane] = trajectory.face_.height;
  block.radius[lane] = trajectory.face_.radius;
  block.floor_level[lane] = trajectory.floor_level_;
}

} // namespace kakera
