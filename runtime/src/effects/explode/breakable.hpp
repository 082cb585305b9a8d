#pragma once

#include "effects/explode/settings.hpp"
#include "motion/time_warp.hpp"
#include "playback/actor.hpp"
#include "playback/shard_painter.hpp"

namespace kakera {

/// What all the copies of a model that breaks have in common.
struct Breakable {
  const Actor& actor;
  const ExplodeSettings& settings;
  const TimeWarp& warp;
  const ShardSet& shards;
  // These three are null where the preset has none, and for shards that a game supplies.
  const BondGraph* bonds = nullptr;
  const Skeleton* skeleton = nullptr;
  const Tracks* tracks = nullptr;
  std::vector<SectionLook> looks;

  bool breaks_at_hits() const { return settings.breaks == Breaks::AtHits; }
  /// Both count from the moment at which the copy broke.
  float motion_time(double played) const {
    return breaks_at_hits() ? static_cast<float>(glm::max(played, 0.0)) : warp.motion_time(played);
  }
  double played_time(float seconds) const { return breaks_at_hits() ? seconds : warp.played_time(seconds); }
  /// Holds every motion time whose `played_time` lies between the two.
  Range motion_between(double from, double to) const {
    // The warp's two directions agree only at the ends of its slices, and this is wider than one of those.
    const double margin = breaks_at_hits() ? 0 : settings.duration / 100;
    const bool to_the_end = !breaks_at_hits() && to + margin >= settings.duration;
    return {motion_time(from - margin), to_the_end ? INFINITY : motion_time(to + margin)};
  }

  /// The pose of the rig of a copy that is whole. It is empty when that is the pose that was cut.
  std::optional<RigPose> rig_pose(const Copy& copy) const {
    const RigPose pose{actor.visual->clip_time(copy), actor.given_bones};
    return skeleton == nullptr || skeleton->is_as_cut(pose) ? std::nullopt : std::optional(pose);
  }
  /// Where a shard's centre stands, and how far a rig has turned it, in the model's space.
  Transform place(std::uint32_t shard, const std::optional<RigPose>& rig) const {
    const vec3 center = to_glm(shards.shards->shards[shard].center);
    return rig ? skeleton->place(shard, center, *rig) : Transform{center};
  }
};

/// The pose of a shard's body, for a model at `model` and a shard at `place` in it.
inline Transform body_pose(const Transform& model, const Transform& place) {
  return {model(place.position), model.rotation * place.rotation, model.scale};
}

} // namespace kakera
