#include "effects/explode/standing.hpp"

#include "shards/ray_cast.hpp"

namespace kakera {
namespace {

/// Where the shards of one copy stand.
struct Stance {
  Stance(const Explode& explode, std::uint32_t index, const TickInputs& now)
      : model(*explode.model()), copy(explode.actor.evaluate(index, now.time, now, {})),
        broken(copy.broken ? explode.breakage(index) : nullptr),
        rig(broken == nullptr ? model.rig_pose(copy) : std::nullopt) {}

  bool is_as_cut() const { return broken != nullptr ? broken->is_as_cut() : !rig; }
  bool is_loose(std::uint32_t shard) const { return broken != nullptr && broken->bodies()[shard].mass > 0; }
  Transform body(std::uint32_t shard) const {
    return broken != nullptr ? to_glm(broken->bodies()[shard].pose) : body_pose(copy.pose, model.place(shard, rig));
  }
  /// Leads from the shard's vertices to the world.
  Transform mesh_pose(std::uint32_t shard) const {
    Transform pose = body(shard);
    pose.position = pose(-to_glm(model.shards.shards->shards[shard].center));
    return pose;
  }

  const Breakable& model;
  Copy copy;
  const Breakage* broken;
  std::optional<RigPose> rig;
};

RayCast ray_within(const Transform& pose, vec3 origin, vec3 direction) {
  return {pose.inverse(origin), glm::conjugate(pose.rotation) * direction / pose.scale};
}

/// Shortens `distance` to the nearest front face in `indices`, and returns that face's normal if there is one.
std::optional<vec3> meet(const RayCast& ray, const Mesh& mesh, IndexRange indices, float& distance) {
  std::optional<vec3> normal;
  for (std::uint32_t i = indices.first; i < indices.first + indices.count; i += 3) {
    const auto corner = [&](std::uint32_t k) { return to_glm(mesh.vertices[mesh.indices[i + k]].position); };
    if (const float found = ray.to_back_of(corner(0), corner(2), corner(1), 0, distance); found < distance) {
      distance = found;
      normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    }
  }
  return normal;
}

} // namespace

std::optional<ShardState> state_of(const Explode& explode, std::uint32_t body, const TickInputs& now) {
  const std::size_t shards = explode.model() != nullptr ? explode.shard_set()->size() : 0;
  if (body >= shards * explode.actor.copies()) {
    return std::nullopt;
  }
  const std::uint32_t shard = body % shards;
  const Stance stance(explode, body / shards, now);
  Transform pose = stance.body(shard);
  if (stance.is_loose(shard)) {
    const ShardPose flown = stance.broken->shard_pose(shard, explode.played(stance.copy.index, stance.copy.exact_time));
    pose = {flown.position, flown.turn * pose.rotation, pose.scale};
  }
  return ShardState{plain(pose), stance.is_loose(shard)};
}

bool cast_ray(const Explode& explode, vec3 origin, vec3 direction, const TickInputs& now, RayHit& nearest) {
  bool found = false;
  for (std::uint32_t copy = 0; copy < explode.actor.copies() && explode.model() != nullptr; ++copy) {
    const ShardSet& shards = *explode.shard_set();
    const Stance stance(explode, copy, now);
    const RayCast whole = ray_within(stance.copy.pose, origin, direction);
    if (!stance.copy.visible() || (stance.is_as_cut() && !whole.crosses(shards.low, shards.high, nearest.distance))) {
      continue;
    }
    for (const std::vector<Run>& runs : shards.runs) {
      for (const auto& [shard, indices] : runs) {
        const RayCast ray = stance.is_as_cut() ? whole : ray_within(stance.mesh_pose(shard), origin, direction);
        const Aabb& box = shards.piece_bounds[shard];
        if (stance.is_loose(shard) || !ray.crosses(box.low, box.high, nearest.distance)) {
          continue;
        }
        if (const auto normal = meet(ray, shards.shards->mesh, indices, nearest.distance)) {
          nearest = {explode.actor.index, static_cast<std::uint32_t>(copy * shards.size() + shard),
                     plain(origin + direction * nearest.distance),
                     plain(direction_or(stance.body(shard).rotation * *normal, -direction)), nearest.distance};
          found = true;
        }
      }
    }
  }
  return found;
}

} // namespace kakera
