#pragma once

#include "motion/trajectories.hpp"

#include <algorithm>

namespace kakera {

/// One shard's fall, worked out with branches and the maths library. The kernels are held to it.
class PlainTrajectory {
public:
  /// `face` is in the world, as the shard stands at the break.
  PlainTrajectory(const Body& body, const RestingFace& face, const Environment& environment);

  ShardPose at(float seconds) const;
  /// It is infinite for a landing that never comes.
  float landing_time(std::size_t landing) const { return hops_[landing + 1].time; }
  float landing_speed(std::size_t landing) const { return hops_[landing + 1].impact; }

private:
  static constexpr std::size_t landings = 3;
  static constexpr float lift_seconds = 0.15F;
  static constexpr float slide_seconds = 0.18F;

  struct Hop {
    float time = INFINITY;
    vec3 position{0};
    vec3 velocity{0};
    vec3 half_acceleration{0};
    float impact = 0;
  };

  /// This is the face that it comes to lie on.
  struct Face {
    vec3 down = -y_axis;
    float height = 0;
    float radius = 0;
  };

  std::array<Hop, landings + 1> hops_;
  float rest_time_ = INFINITY;
  vec3 axis_ = y_axis;
  float spin_ = 0; ///< Radians a second.
  vec3 settle_axis_ = y_axis;
  float settle_angle_ = 0;
  float coast_ = 0; ///< The seconds' worth of spin that it gains after landing.
  Face face_;
  vec3 up_{0}; ///< It is zero when the shard never lands.
  float floor_level_ = 0;
};

inline PlainTrajectory::PlainTrajectory(const Body& body, const RestingFace& face, const Environment& environment)
    : face_{face.down, face.height, face.radius} {
  const vec3 start = to_glm(body.pose.position);
  const vec3 gravity(0, -environment.gravity, 0);
  hops_[0] = {body.delay, start, to_glm(body.velocity), gravity / 2.0F};
  const float degrees = glm::length(to_glm(body.spin));
  spin_ = glm::radians(degrees);
  axis_ = degrees > 1e-12F ? to_glm(body.spin) / degrees : y_axis;
  if (!environment.floor) {
    return;
  }

  const vec3 up = to_glm(environment.floor->normal);
  const float pull = -glm::dot(gravity, up);
  floor_level_ = glm::dot(to_glm(environment.floor->point), up);
  const float above = glm::dot(start, up) - floor_level_;
  if (pull < 1e-4F || above < -2 * face.radius) {
    return;
  }
  up_ = up;
  float height = std::max(above - face.height, 0.0F);
  for (std::size_t i = 1; i < hops_.size(); ++i, height = 0) {
    const Hop& last = hops_[i - 1];
    const float rise = glm::dot(last.velocity, up);
    const float impact = std::sqrt(rise * rise + 2 * pull * height);
    const float t = (rise + impact) / pull;
    const vec3 along = (last.velocity + gravity * t + up * impact) * (1 - 0.8F * saturate(environment.friction));
    const bool slides = i == landings;
    hops_[i] = {last.time + t, last.position + (last.velocity + last.half_acceleration * t) * t,
                slides ? along : along + up * (impact * environment.bounce),
                slides ? along / (-2 * slide_seconds) : last.half_acceleration, impact};
  }
  rest_time_ = hops_.back().time + slide_seconds;

  coast_ = (rest_time_ - hops_[1].time) / 4;
  const quat turn = glm::angleAxis(spin_ * (hops_[1].time - body.delay + coast_), axis_);
  vec3 down = turn * face.down;
  // A thin shard takes the nearer of its faces. The back is the higher, and at() lifts the shard onto it.
  if (glm::dot(down, up) > 0 && face.back != vec3(0)) {
    face_.down = face.back;
    face_.height = face.back_height;
    down = turn * face.back;
  }
  const vec3 across = glm::cross(up, down);
  const float sine = glm::length(across);
  settle_axis_ = sine > 1e-6F ? across / sine : direction_or(glm::cross(up, x_axis), z_axis);
  settle_angle_ = std::atan2(sine, -glm::dot(down, up));
}

inline ShardPose PlainTrajectory::at(float seconds) const {
  const float now = std::clamp(seconds, hops_[0].time, rest_time_);
  const Hop& hop = hops_[std::size_t{now >= hops_[1].time} + (now >= hops_[2].time) + (now >= hops_[3].time)];
  const float t = now - hop.time;
  ShardPose pose{hop.position + (hop.velocity + hop.half_acceleration * t) * t};

  const float landed = hops_[1].time;
  if (now <= landed) {
    pose.turn = glm::angleAxis(spin_ * (now - hops_[0].time), axis_);
  } else {
    const float settled = saturate((now - landed) / (rest_time_ - landed));
    const float coasted = coast_ * settled * (2 - settled);
    pose.turn = glm::angleAxis(settle_angle_ * smooth(settled), settle_axis_) *
                glm::angleAxis(spin_ * (landed - hops_[0].time + coasted), axis_);
  }

  const float above = glm::dot(pose.position, up_) - floor_level_;
  if (above < face_.height + face_.radius) {
    // The sine comes from a cross product: from the cosine, rounding would lift a shard that lies flat.
    const vec3 down = pose.turn * face_.down;
    const float reach =
        face_.height * std::abs(glm::dot(down, up_)) + face_.radius * glm::length(glm::cross(down, up_));
    pose.position += up_ * (std::max(reach - above, 0.0F) * smooth((now - hops_[0].time) / lift_seconds));
  }
  return pose;
}

} // namespace kakera
