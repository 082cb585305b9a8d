#pragma once

#include "motion/shard_pose.hpp"
#include "motion/simd.hpp"

namespace kakera::simd {

/// GLM's versions differ in where a quaternion keeps its w.
inline constexpr bool w_is_first = offsetof(quat, w) == 0;
static_assert(offsetof(ShardPose, turn) == 12 && sizeof(ShardPose) == 28);

template <class F>
void store_poses(const Vector<F>& position, const Quaternion<F>& turn, const Lanes<F, ShardPose*>& out) {
  const auto& [v, w] = turn;
  // The two rows overlap by a number, which the second puts right.
  Rows<F>::store({position.x, position.y, position.z, w}, out, 0);
  Rows<F>::store(w_is_first ? Four<F>{w, v.x, v.y, v.z} : Four<F>{v.x, v.y, v.z, w}, out, offsetof(ShardPose, turn));
}

template <class F>
Quaternion<F> load_turns(const Lanes<F, const ShardPose*>& poses) {
  const auto [a, b, c, d] = Rows<F>::load(poses, offsetof(ShardPose, turn));
  return w_is_first ? Quaternion<F>{{b, c, d}, a} : Quaternion<F>{{a, b, c}, d};
}

} // namespace kakera::simd
