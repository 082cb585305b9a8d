#include "motion/trajectories.hpp"

#include <cstring>

namespace kakera {
namespace {

void copy_lane(const TrajectoryBlock& from, std::size_t from_lane, TrajectoryBlock& to, std::size_t to_lane) {
  // A block is nothing but rows of numbers.
  for (std::size_t row = 0; row < sizeof(TrajectoryBlock); row += sizeof(TrajectoryBlock::Numbers)) {
    std::memcpy(reinterpret_cast<char*>(&to) + row + to_lane * sizeof(float),
                reinterpret_cast<const char*>(&from) + row + from_lane * sizeof(float), sizeof(float));
  }
}

} // namespace

void Trajectories::plan(std::span<const std::uint32_t> places, TrajectoryStarts starts) {
  if (places.size() == most_lanes && places.front() / most_lanes == places.back() / most_lanes) {
    kernels_.plan_trajectories(starts, blocks_[places.front() / most_lanes]);
    return;
  }
  for (std::size_t lane = places.size(); lane < most_lanes; ++lane) {
    starts.bodies[lane] = starts.bodies[0];
    starts.faces[lane] = starts.faces[0];
  }
  TrajectoryBlock planned;
  kernels_.plan_trajectories(starts, planned);
  for (std::size_t lane = 0; lane < places.size(); ++lane) {
    copy_lane(planned, lane, blocks_[places[lane] / most_lanes], places[lane] % most_lanes);
  }
}

ShardPose Trajectories::sample(std::uint32_t place, float seconds) const {
  static constexpr std::array<std::uint32_t, most_lanes> lanes{0, 1, 2, 3, 4, 5, 6, 7};
  std::array<ShardPose, most_lanes> poses;
  kernels_.sample_trajectories(&blocks_[place / most_lanes], seconds, std::span(lanes).first(place % most_lanes + 1),
                               poses.data());
  return poses[place % most_lanes];
}

} // namespace kakera
