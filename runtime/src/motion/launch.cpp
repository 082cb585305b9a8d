#include "motion/launch.hpp"

#include "foundation/random.hpp"

namespace kakera {
namespace {

/// The density of glass or stone, in kilograms a cubic metre.
constexpr float density = 2500;
/// A piece that only lost its support drifts at this fraction of the hit's push.
constexpr float drift_of_push = 0.2F;

/// A direction takes two channels. The ending of glass_explode uses channel 6 of the same seed.
enum Channel : std::uint32_t { Direction = 0, Speed = 2, SpinAxis = 3, SpinSpeed = 5 };

} // namespace

Body joined_body(std::span<const Body> bodies, std::span<const std::uint32_t> shards) {
  // The sums count from the first shard, so that they keep their precision far from the world's origin.
  const vec3 origin = to_glm(bodies[shards[0]].pose.position);
  Body whole{.delay = INFINITY};
  vec3 offset(0);
  vec3 velocity(0);
  vec3 spin(0);
  for (const std::uint32_t shard : shards) {
    const Body& body = bodies[shard];
    whole.mass += body.mass;
    whole.delay = glm::min(whole.delay, body.delay);
    offset += (to_glm(body.pose.position) - origin) * body.mass;
    velocity += to_glm(body.velocity) * body.mass;
    spin += to_glm(body.spin) * body.mass;
  }
  whole.pose.position = plain(origin + offset / whole.mass);
  whole.velocity = plain(velocity / whole.mass);
  whole.spin = plain(spin / whole.mass);
  return whole;
}

Launcher::Launcher(const ShardSet& shards, const Spread& spread, std::span<Body> bodies)
    : shards_(shards.shards->shards), spread_(spread), variations_(shards.size()), bodies_(bodies) {}

void Launcher::set_seed(std::uint32_t seed) {
  for (std::uint32_t shard = 0; shard < variations_.size(); ++shard) {
    const Random random(seed, shard);
    variations_[shard] = {random.direction(Direction),
                          random.direction(SpinAxis) * spread_.spin.at(random.unit(SpinSpeed)),
                          random.either_way(Speed)};
  }
}

float Launcher::mass_of(std::uint32_t shard, float volume_scale) const {
  return glm::clamp(density * std::abs(shards_[shard].volume * volume_scale), 1e-12F, 1e20F);
}

void Launcher::launch(const ModelState& model, const Blast& blast, std::span<const std::uint32_t> shards) {
  const float volume_scale = glm::determinant(mat3(model.pose.matrix()));
  for (const std::uint32_t shard : shards) {
    Body& body = bodies_[shard];
    const vec3 center = to_glm(body.pose.position);
    const Variation& own = variations_[shard];
    const float away = glm::min(glm::distance(center, blast.impact) / blast.reach, 1.0F);
    const vec3 outward = direction_or(
        direction_or(center - blast.impact, own.direction) + own.direction * spread_.spread, own.direction);
    const float strength = (1 - spread_.falloff * away) * (1 + 0.8F * spread_.spread * own.speed);
    const vec3 inherited = model.velocity + glm::cross(model.spin, center - model.pose.position);
    body.mass = mass_of(shard, volume_scale);
    body.delay = blast.time + static_cast<float>(spread_.spread_time) * away;
    body.velocity = plain((outward * blast.speed + blast.push) * strength + inherited * spread_.inherit);
    body.spin = plain(own.spin + glm::degrees(model.spin) * spread_.inherit);
    if (spread_.flat) {
      const vec3 normal = model.pose.rotation * z_axis;
      body.velocity = plain(to_glm(body.velocity) - normal * glm::dot(to_glm(body.velocity), normal));
      body.spin = plain(normal * std::copysign(glm::length(own.spin), own.spin.z));
    }
  }
}

Body Launcher::drop(const ModelState& model, const Blast& blast, std::span<const std::uint32_t> shards) {
  const float volume_scale = glm::determinant(mat3(model.pose.matrix()));
  float lowest = INFINITY;
  for (const std::uint32_t shard : shards) {
    bodies_[shard].mass = mass_of(shard, volume_scale);
    lowest = glm::min(lowest, bodies_[shard].pose.position.y);
  }
  Body whole = joined_body(bodies_, shards);
  const vec3 push = blast.push + variations_[shards[0]].direction * (0.5F * blast.speed);
  const vec3 drift = vec3(push.x, 0, push.z) * drift_of_push;
  // With this spin its foot stays behind as its top leans over.
  const float height = glm::max(whole.pose.position.y - lowest, blast.reach);
  whole.delay = blast.time + static_cast<float>(spread_.spread_time);
  whole.velocity = plain(drift + model.velocity * spread_.inherit);
  whole.spin = plain(glm::degrees(glm::cross(y_axis, drift) / height));
  move_with(whole, shards);
  return whole;
}

void Launcher::join(std::span<const std::uint32_t> shards) { move_with(joined_body(bodies_, shards), shards); }

void Launcher::move_with(const Body& whole, std::span<const std::uint32_t> shards) {
  const vec3 spin = glm::radians(to_glm(whole.spin));
  for (const std::uint32_t shard : shards) {
    Body& body = bodies_[shard];
    const vec3 arm = to_glm(body.pose.position) - to_glm(whole.pose.position);
    body.delay = whole.delay;
    body.velocity = plain(to_glm(whole.velocity) + glm::cross(spin, arm));
    body.spin = whole.spin;
  }
}

} // namespace kakera
