#pragma once

#include "motion/pose_rows.hpp"
#include "motion/trajectories.hpp"

namespace kakera::simd {

/// Plans the trajectories of as many lanes of a block as one vector has.
template <class F>
class TrajectoryPlanner {
public:
  TrajectoryPlanner(const TrajectoryStarts& starts, std::size_t first_lane, TrajectoryBlock& block)
      : starts_(starts), first_lane_(first_lane), block_(block) {}

  void plan() {
    static_assert(offsetof(Body, pose.rotation) == 12 && offsetof(Body, mass) == 40 && offsetof(Body, delay) == 44 &&
                  offsetof(Body, velocity) == 48 && offsetof(Body, spin) == 60 && offsetof(RestingFace, height) == 12 &&
                  offsetof(RestingFace, radius) == 16 && offsetof(RestingFace, back_height) == 32);
    const auto bodies = each_lane<F>([&](std::size_t lane) { return starts_.bodies[first_lane_ + lane]; });
    const auto faces = each_lane<F>([&](std::size_t lane) { return starts_.faces[first_lane_ + lane]; });
    const Four<F> rotation = Rows<F>::load(bodies, 12);
    const Four<F> front = Rows<F>::load(faces, 0);
    const Four<F> back = Rows<F>::load(faces, 20);
    const Quaternion<F> stood{first_three(rotation), rotation[3]};
    const Face front_face{stood(first_three(front)), front[3] * starts_.scale};
    const Face back_face{stood(first_three(back)), back[3] * starts_.scale};

    const F delay = Rows<F>::load(bodies, 40)[1];
    const Hop arc{delay, first_three(Rows<F>::load(bodies, 0)), first_three(Rows<F>::load(bodies, 48))};
    const F spun_for = plan_hops(arc, front_face.height, Rows<F>::load(faces, 16)[0] * starts_.scale);

    const Four<F> last_row = Rows<F>::load(bodies, 56);
    const Vector<F> spin{last_row[1], last_row[2], last_row[3]};
    const F degrees = square_root(spin.dot(spin));
    const Vector<F> axis = select(degrees > F(1e-12F), spin * one_over(degrees), spread<F>(y_axis));
    put(block_.axis, axis);
    put(block_.spin, degrees * (pi / 180));
    plan_settling(axis_angle(axis, degrees * (pi / 180) * spun_for), front_face, back_face);
  }

private:
  struct Hop {
    F time;
    Vector<F> position, velocity;
  };
  struct Face {
    Vector<F> down;
    F height;
  };

  void put(TrajectoryBlock::Numbers& numbers, F value) const { store(value, &numbers[first_lane_]); }
  void put(TrajectoryBlock::Triples& triples, const Vector<F>& value) const {
    put(triples[0], value.x);
    put(triples[1], value.y);
    put(triples[2], value.z);
  }

  vec3 floor_normal() const { return starts_.environment.floor ? to_glm(starts_.environment.floor->normal) : y_axis; }

  /// Returns how many seconds' worth of its spin a shard turns before it rests. A lane that never lands is planned as
  /// if it did, and then gets infinite times, so that all its other numbers are finite.
  F plan_hops(Hop hop, F face_height, F radius) const {
    const Environment& around = starts_.environment;
    const Vector<F> up = spread<F>(floor_normal());
    const Vector<F> gravity = spread<F>(y_axis * -around.gravity);
    const bool can_land = around.floor && around.gravity * floor_normal().y >= 1e-4F;
    const float pull = can_land ? around.gravity * floor_normal().y : 1;
    const float floor_level = can_land ? glm::dot(to_glm(around.floor->point), floor_normal()) : 0;
    const F above = hop.position.dot(up) - floor_level;
    const auto lands = above >= (can_land ? -2.0F * radius : F(INFINITY));
    put(block_.up, select(lands, up, spread<F>(vec3(0))));
    put(block_.floor_level, F(floor_level));
    put(block_.radius, radius);

    const auto put_hop = [&](std::size_t index, F time, F impact, const Vector<F>& half_acceleration) {
      put(block_.hops[index].time, time);
      put(block_.hops[index].impact, impact);
      put(block_.hops[index].position, hop.position);
      put(block_.hops[index].velocity, hop.velocity);
      put(block_.hops[index].half_acceleration, half_acceleration);
    };
    const F start = hop.time;
    put_hop(0, start, F(0.0F), gravity * F(0.5F));
    F landed = start;
    F height = maximum(above - face_height, F(0.0F));
    for (std::size_t index = 1; index <= TrajectoryBlock::landings; ++index, height = F(0.0F)) {
      const bool slides = index == TrajectoryBlock::landings;
      const F rise = hop.velocity.dot(up);
      const F impact = square_root(rise * rise + 2 * pull * height);
      const F t = quotient(rise + impact, F(pull));
      const Vector<F> along = (hop.velocity + gravity * t + up * impact) * F(1 - 0.8F * saturate(around.friction));
      hop = {hop.time + t, hop.position + (hop.velocity + gravity * (0.5F * t)) * t,
             slides ? along : along + up * (impact * around.bounce)};
      put_hop(index, select(lands, hop.time, F(INFINITY)), impact,
              slides ? along * F(-0.5F / TrajectoryBlock::slide_seconds) : gravity * F(0.5F));
      landed = index == 1 ? hop.time : landed;
    }
    const F rest_time = hop.time + TrajectoryBlock::slide_seconds;
    const F coast = (rest_time - landed) * 0.25F;
    put(block_.rest_time, select(lands, rest_time, F(INFINITY)));
    put(block_.coast, coast);
    return landed - start + coast;
  }

  /// `turn` is how far the shard's spin alone would have turned it when it rests.
  void plan_settling(const Quaternion<F>& turn, const Face& front, const Face& back) const {
    const Vector<F> up = spread<F>(floor_normal());
    // A thin shard takes the nearer of its faces. The back is the higher, and sampling lifts the shard onto it.
    const auto flips = minimum(turn(front.down).dot(up), back.down.dot(back.down)) > F(0.0F);
    const Vector<F> own_down = select(flips, back.down, front.down);
    put(block_.down, own_down);
    put(block_.height, select(flips, back.height, front.height));
    const Vector<F> down = turn(own_down);
    const Vector<F> across = up.cross(down);
    const F sine = square_root(across.dot(across));
    const vec3 level = direction_or(glm::cross(floor_normal(), x_axis), z_axis);
    put(block_.settle_axis, select(sine > F(1e-6F), across * one_over(sine), spread<F>(level)));
    put(block_.settle_angle, angle_of(sine, -down.dot(up)));
  }

  const TrajectoryStarts& starts_;
  std::size_t first_lane_;
  TrajectoryBlock& block_;
};

template <class F>
KAKERA_KERNEL void plan_trajectories(const TrajectoryStarts& starts, TrajectoryBlock& block) {
  for (std::size_t lane = 0; lane < most_lanes; lane += width<F>) {
    TrajectoryPlanner<F>(starts, lane, block).plan();
  }
}

template <class F>
KAKERA_KERNEL void sample_trajectories(const TrajectoryBlock* blocks, float seconds,
                                       std::span<const std::uint32_t> shards, ShardPose* out) {
  ShardPose spare;
  for (std::size_t first = 0; first < shards.size(); first += width<F>) {
    const TrajectoryBlock& own = blocks[first / most_lanes];
    const auto number = [first](const TrajectoryBlock::Numbers& numbers) {
      return load<F>(&numbers[first % most_lanes]);
    };
    const auto triple = [&](const TrajectoryBlock::Triples& each) {
      return Vector<F>{number(each[0]), number(each[1]), number(each[2])};
    };

    const F start = number(own.hops[0].time);
    const F landed = number(own.hops[1].time);
    const F now = minimum(maximum(F(seconds), start), number(own.rest_time));
    Vector<F> position{F(0.0F), F(0.0F), F(0.0F)};
    for (const TrajectoryBlock::Hop& hop : own.hops) {
      const F t = now - number(hop.time);
      const Vector<F> at = triple(hop.position) + (triple(hop.velocity) + triple(hop.half_acceleration) * t) * t;
      position = select(t >= F(0.0F), at, position);
    }

    const F settled = clamp01(quotient(now - landed, number(own.rest_time) - landed));
    const F spun = minimum(now, landed) - start + number(own.coast) * settled * (2.0F - settled);
    const Quaternion<F> turn = axis_angle(triple(own.settle_axis), number(own.settle_angle) * smoothstep(settled)) *
                               axis_angle(triple(own.axis), number(own.spin) * spun);

    const Vector<F> up = triple(own.up);
    const Vector<F> down = turn(triple(own.down));
    const Vector<F> tilt = down.cross(up);
    const F reach = number(own.height) * absolute(down.dot(up)) + number(own.radius) * square_root(tilt.dot(tilt));
    const F lift = maximum(reach - position.dot(up) + number(own.floor_level), F(0.0F));
    const std::size_t left = shards.size() - first;
    store_poses<F>(position + up * (lift * smoothstep((now - start) * (1 / TrajectoryBlock::lift_seconds))), turn,
                   each_lane<F>([&](std::size_t lane) { return lane < left ? &out[shards[first + lane]] : &spare; }));
  }
}

} // namespace kakera::simd
