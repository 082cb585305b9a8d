#pragma once

#include "motion/kernels.hpp"
#include "shards/shard_set.hpp"

#include <kakera/instance.hpp>

#include <array>

namespace kakera {

struct Environment {
  float gravity = 9.81F;
  float bounce = 0.3F;
  float friction = 0.5F;
  std::optional<Plane> floor; ///< Its normal has length 1.
};

/// The falls of several shards in closed form, each in a lane of its own. A fall is an arc, two hops, and a slide in
/// which the shard comes to lie flat.
struct TrajectoryBlock {
  using Numbers = std::array<float, most_lanes>;
  using Triples = std::array<Numbers, 3>;

  static constexpr std::size_t landings = 3;
  static constexpr float slide_seconds = 0.18F;
  /// A shard that starts on the floor is eased off it over this long, so that the break shows no jump.
  static constexpr float lift_seconds = 0.15F;

  struct Hop {
    Numbers time;   ///< It is infinite for a landing that never comes.
    Numbers impact; ///< The shard lands at this speed as the hop begins.
    Triples position, velocity, half_acceleration;
  };

  std::array<Hop, landings + 1> hops;
  Numbers rest_time;
  Triples axis;
  Numbers spin;  ///< Radians a second.
  Numbers coast; ///< The seconds' worth of spin that it gains after landing.
  Triples settle_axis;
  Numbers settle_angle;
  Triples down; ///< This, the height and the radius are those of the face that it comes to lie on.
  Numbers height, radius;
  Triples up; ///< It is zero when the shard never lands.
  Numbers floor_level;
};

/// What a block's trajectories are planned from.
struct TrajectoryStarts {
  std::array<const Body*, most_lanes> bodies{};
  std::array<const RestingFace*, most_lanes> faces{}; ///< They are in the model's space.
  float scale = 1;                                    ///< It is the model's.
  Environment environment;
};

/// Many shards' trajectories, each at a numbered place.
class Trajectories {
public:
  explicit Trajectories(std::size_t count, const Kernels& kernels = fastest_kernels())
      : kernels_(kernels), blocks_((count + most_lanes - 1) / most_lanes) {}

  /// Plans the trajectories of from 1 to `most_lanes` rising places, from as many of the starts. It is quickest when
  /// they are those of one block.
  void plan(std::span<const std::uint32_t> places, TrajectoryStarts starts);

  /// It is infinite for a landing that never comes.
  float landing_time(std::uint32_t place, std::size_t landing) const {
    return blocks_[place / most_lanes].hops[landing + 1].time[place % most_lanes];
  }
  float landing_speed(std::uint32_t place, std::size_t landing) const {
    return blocks_[place / most_lanes].hops[landing + 1].impact[place % most_lanes];
  }

  ShardPose sample(std::uint32_t place, float seconds) const;
  /// Samples as many as `shards` lists, from the first place on, and puts each at its shard in `out`.
  void sample_all(float seconds, std::span<const std::uint32_t> shards, std::span<ShardPose> out) const {
    kernels_.sample_trajectories(blocks_.data(), seconds, shards, out.data());
  }

private:
  const Kernels& kernels_;
  std::vector<TrajectoryBlock> blocks_;
};

} // namespace kakera
