#include "effects/explode/breakage_painter.hpp"

#include "motion/kernels.hpp"

#include <algorithm>

namespace kakera {
namespace {

/// The launch uses the channels below this one.
enum Channel : std::uint32_t { EndingLead = 6 };

/// Scales what the matrix gives, about a point.
mat4x3 shrunk(const mat4x3& matrix, vec3 about, float size) {
  return affine(mat3(matrix) * size, matrix[3] * size + about * (1 - size));
}

/// The seconds since a shard began its ending. The times count from the moment at which the copy broke.
double into_ending(const ExplodeSettings& settings, double freed, double played) {
  return played + 1e-9 - freed - (settings.duration - glm::min(settings.fade_time, settings.duration));
}

} // namespace

BreakagePainter::BreakagePainter(const Breakable& model, const Breakage& breakage, const ShardPool* pool,
                                 std::uint32_t shape_seed, BuildContext& context)
    : model_(model), breakage_(breakage), pool_(pool), particles_(model.settings, shape_seed, context),
      painter_(model.shards, model.looks, context, model.bonds) {}

float BreakagePainter::remaining(std::uint32_t shard, double played) const {
  const ExplodeSettings& settings = model_.settings;
  const double ending = glm::min(settings.fade_time, settings.duration);
  const double freed = model_.breaks_at_hits() ? breakage_.bodies()[shard].delay - settings.spread_time : 0;
  const double since = into_ending(settings, freed, played);
  if (since < 0 || settings.ending == Ending::Stay) {
    return 1;
  }
  const float lead = Random(breakage_.emitter().seed, shard).unit(EndingLead);
  return 1 - smooth(progress(since - 0.4 * ending * (1 - lead), 0.6 * ending));
}

void BreakagePainter::pose_exploded_view(DrawBuffers& buffers, const Copy& copy, float distance) const {
  vec3 middle = breakage_.pose()((model_.shards.low + model_.shards.high) / 2.0F);
  // They spread from the height of the lowest, so that none sinks into the floor.
  for (const Body& body : breakage_.bodies()) {
    middle.y = glm::min(middle.y, body.pose.position.y);
  }
  for (std::uint32_t shard = 0; shard < buffers.poses.size(); ++shard) {
    const vec3 center = to_glm(breakage_.bodies()[shard].pose.position);
    buffers.shard_poses[shard] = {middle + (center - middle) * (1 + distance)};
    buffers.poses[shard] = plain(breakage_.shard_matrix(shard, buffers.shard_poses[shard], vec3(1)));
    buffers.scalars[shard] = shard_state::loose;
    buffers.tints[shard] = copy.tint;
  }
}

void BreakagePainter::pose_shards(DrawBuffers& buffers, const Copy& copy, double played, Time time) const {
  const float seconds = model_.motion_time(played);
  const bool shrinks = model_.settings.ending == Ending::Shrink;
  const ShardMotion& motion = breakage_.motion();
  const Damage* damage = breakage_.damage();
  const mat4x3 whole = breakage_.pose().matrix();
  const Affine unmoved = plain(whole);
  // A rig in another pose parts the shards at its joints, so none of their faces may be left out.
  const bool as_cut = breakage_.is_as_cut();
  const FreedShards& freed = breakage_.freed();
  const std::span<const Body> bodies = breakage_.bodies();
  motion.pose_all(seconds, buffers.shard_poses);
  if (as_cut) {
    fastest_kernels().make_matrices(freed.order, model_.shards.shards->shards.data(), buffers.shard_poses.data(),
                                    mat3(whole), buffers.poses.data());
  }
  const double first_freed = model_.breaks_at_hits() ? -model_.settings.spread_time : 0;
  const bool none_ends =
      model_.settings.ending == Ending::Stay || into_ending(model_.settings, first_freed, played) < 0;
  // In most frames a shard that flies needs nothing but its matrix and these defaults.
  const bool flight_is_plain = as_cut && none_ends && freed.clusters.empty();
  std::fill(buffers.scalars.begin(), buffers.scalars.end(), shard_state::loose);
  std::fill(buffers.tints.begin(), buffers.tints.end(), copy.tint);
  for (std::uint32_t shard = 0; shard < bodies.size(); ++shard) {
    const Body& body = bodies[shard];
    const bool flies = body.mass > 0 && seconds > body.delay;
    const bool is_debris = pool_ != nullptr && pool_->is_taken(shard);
    if (flies && flight_is_plain && !is_debris) {
      continue;
    }
    ShardPose& pose = buffers.shard_poses[shard];
    float left = 1;
    if (body.mass > 0 && (is_debris || !none_ends)) {
      left = is_debris ? static_cast<float>(!pool_->has_left(shard, time)) : remaining(shard, played);
    }
    float size = shrinks ? left : 1;
    float state = shard_state::loose;
    if (!flies) {
      pose = {to_glm(body.pose.position)};
      // A crack is the gap that a shard leaves by shrinking a little.
      size *= damage != nullptr ? 1 - model_.settings.crack_width * damage->crack(shard) : 1;
      state = size < 1 || !as_cut ? shard_state::cracked : shard_state::in_place;
      buffers.poses[shard] = state == shard_state::in_place ? unmoved
                             : as_cut                       ? plain(shrunk(whole, pose.position, size))
                                                            : plain(breakage_.shard_matrix(shard, pose, vec3(size)));
    } else {
      const std::uint32_t cluster =
          as_cut && freed.cluster_of[shard] != no_cluster ? motion.cluster_at(shard, seconds) : no_cluster;
      state = cluster != no_cluster ? shard_state::joined(cluster) : state;
      if (!as_cut) {
        buffers.poses[shard] = plain(breakage_.shard_matrix(shard, pose, vec3(size)));
      } else if (size < 1) {
        buffers.poses[shard] = plain(shrunk(to_glm(buffers.poses[shard]), pose.position, size));
      }
    }
    buffers.scalars[shard] = left >= 1 ? state : (left > 0 ? shard_state::loose : shard_state::hidden);
    buffers.tints[shard].a *= shrinks ? 1 : left;
  }
}

void BreakagePainter::paint(FrameBuilder& builder, const Copy& copy, double played) const {
  DrawBuffers& buffers = painter_.buffers(builder);
  if (const float exploded = builder.inputs->inspection.exploded; exploded > 0) {
    pose_exploded_view(buffers, copy, exploded);
    painter_.paint(builder, Layer::World, copy, false);
    return;
  }
  pose_shards(buffers, copy, played, builder.inputs->time);
  const Damage* damage = breakage_.damage();
  painter_.paint(builder, Layer::World, copy, false,
                 damage != nullptr ? damage->exposed() : std::span<const std::uint8_t>());
  const float left = damage != nullptr ? 1 : saturate(static_cast<float>(model_.settings.duration - played) / 0.3F);
  particles_.draw(builder, breakage_.emitter(), model_.motion_time(played), copy.tint.a, left);
}

} // namespace kakera
