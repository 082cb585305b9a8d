#include "motion/track_motion.hpp"

#include <algorithm>

namespace kakera {

void TrackMotion::begin(const BrokenModel& model) {
  shift_.rotation = glm::normalize(model.pose.rotation * glm::conjugate(baked_pose_.rotation));
  shift_.position = model.pose.position - shift_.rotation * baked_pose_.position;
  fits_ = model.is_as_cut && (shift_.rotation * y_axis).y > 0.9999F &&
          glm::distance(model.pose.scale, baked_pose_.scale) <= 1e-3F * glm::length(baked_pose_.scale);
  fell_back_ = false;
  freed_ = model.freed;
  tracked_ = 0;
  std::fill(places_.begin(), places_.end(), places_.size());
  fallback_->begin(model);
}

void TrackMotion::release(const Release& release, std::vector<Landing>& landings) {
  if (!fits_ || !release.was_simulated) {
    fell_back_ = fell_back_ || release.was_simulated;
    fallback_->release(release, landings);
    return;
  }
  for (; tracked_ < freed_->order.size(); ++tracked_) {
    places_[freed_->order[tracked_]] = tracked_;
  }
  for (const Landing& landing : tracks_.landings()) {
    if (is_tracked(landing.shard) && places_[landing.shard] >= release.first_shard) {
      landings.push_back(landing);
    }
  }
}

ShardPose TrackMotion::to_world(const ShardPose& baked) const {
  return {shift_(baked.position), shift_.rotation * baked.turn * glm::conjugate(shift_.rotation)};
}

ShardPose TrackMotion::pose(std::uint32_t shard, float seconds) const {
  return is_tracked(shard) ? to_world(tracks_.sample(shard, seconds)) : fallback_->pose(shard, seconds);
}

void TrackMotion::pose_all(float seconds, std::span<ShardPose> out) const {
  if (tracked_ == 0) {
    fallback_->pose_all(seconds, out);
    return;
  }
  tracks_.sample_all(seconds, out, shift_);
  for (const std::uint32_t shard : std::span(freed_->order).subspan(tracked_)) {
    out[shard] = fallback_->pose(shard, seconds);
  }
}

} // namespace kakera
