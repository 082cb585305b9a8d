#include "effects/explode.hpp"

#include "core/wording.hpp"

#include <algorithm>
#include <numeric>

namespace kakera {
namespace {

constexpr float density = 2500; ///< Of glass or stone, in kilograms a cubic metre.
/// A later landing is an event when it is at least this share of the first one's speed.
constexpr float hard_share = 0.45F;

std::shared_ptr<const Rubble> rubble_for(const Actor& actor, const Options& options) {
  for (const SuppliedShards& supplied : options.shards) {
    if (supplied.actor == actor.name) {
      return std::make_shared<Rubble>(supplied.shards);
    }
  }
  return actor.assets.rubble;
}

} // namespace

Explosion* explosion_of(const Actor& actor) { return dynamic_cast<Explosion*>(actor.breaker); }

Explosion::Explosion(const Node& node, Actor& owner, Workshop& workshop)
    : Effect(node, owner, workshop), settings_(settings_of<ExplodeSettings>(node)),
      rubble_(rubble_for(owner, workshop.options)), warp_(settings_.time_curve, settings_.duration),
      burst_(settings_, seed, workshop),
      no_shards_{Severity::Warning, "",
                 joined({in_quotes(owner.name), " has no shards. Export it from the editor, or supply them."})},
      tilted_{Severity::Warning, "",
              joined({in_quotes(owner.name), " broke tilted or at another size than it was baked at, so its shards "
                                             "fall ballistically."})} {
  if (!rubble_) {
    return;
  }
  tracks_ =
      rubble_ == owner.assets.rubble && settings_.motion != Motion::Ballistic ? owner.assets.tracks.get() : nullptr;
  painter_.emplace(make_painter(workshop));
  workshop.needs.meshes.push_back({&rubble_->shards->mesh, rubble_->mesh_id, rubble_->shards.get()});
  const std::vector<Shard>& shards = rubble_->shards->shards;
  for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
    if (!shards[shard].fixed) {
      spare_.push_back(shard);
    }
  }
  std::sort(spare_.begin(), spare_.end(),
            [&](auto a, auto b) { return std::pair(shards[a].volume, a) < std::pair(shards[b].volume, b); });
  whims_ = std::vector<Whim>(shards.size());
  for (std::uint32_t shard = 0; shard < shards.size(); ++shard) {
    const Random random(seed, shard);
    whims_[shard] = {random.direction(0), random.direction(3) * settings_.spin.at(random.unit(5)),
                     random.either_way(2)};
  }
  taken_.resize(shards.size());
  bodies_.resize(shards.size());
  falls_.resize(shards.size());
  all_falls_ = Falls(shards.size());
  hosted_.resize(settings_.motion == Motion::Host ? shards.size() : 0);
}

ShardPainter Explosion::make_painter(Workshop& workshop) const {
  const std::vector<Material> outer = model_materials(actor.assets, workshop.assets, glass());
  Material plain_surface{.shading = Shading::Lit};
  plain_surface = glass().everywhere ? as_glass(plain_surface, glass()) : plain_surface;
  Material inner{.shading = Shading::Lit,
                 .color = settings_.inner_color,
                 .texture = workshop.assets.slot_of(settings_.inner_texture),
                 .roughness = 0.85F};
  if (settings_.inner_look == SurfaceLook::Glass ||
      (settings_.inner_look == SurfaceLook::Effect && glass().everywhere)) {
    // A broken edge scatters light, so it is brighter than a face.
    inner = as_glass(inner, {.color = {1, 1, 1, settings_.color.a}, .rim = settings_.rim});
    inner.emissive = settings_.inner_color * Color{0.3F, 0.3F, 0.3F, 1};
    inner.roughness = 0.2F;
  }
  std::vector<Material> materials;
  std::vector<Wrap> wraps;
  for (const Section& section : rubble_->shards->mesh.sections) {
    const bool known = section.material < outer.size();
    materials.push_back(known ? outer[section.material] : section.material == cut_material ? inner : plain_surface);
    wraps.push_back(known ? actor.assets.surfaces[section.material].wrap : Wrap::Repeat);
  }
  return {*rubble_, std::move(materials), std::move(wraps), workshop};
}

std::uint32_t Explosion::take_shard(const Actor& taker, std::uint32_t copy) {
  const std::uint32_t shard = spare_.back();
  spare_.pop_back();
  taken_[shard] = {&taker, copy};
  return shard;
}

const Diagnostic* Explosion::problem() const {
  if (!rubble_) {
    return &no_shards_;
  }
  return actor.has_broken() && tracks_ != nullptr && !on_tracks_ && settings_.motion == Motion::Baked ? &tilted_
                                                                                                      : nullptr;
}

Body Explosion::launch(std::uint32_t index, const Break& moment, float farthest) const {
  const Shard& shard = rubble_->shards->shards[index];
  const vec3 center = pose_(to_glm(shard.center));
  Body body{.pose = {plain(center), plain(pose_.rotation), plain(pose_.scale)}};
  if (shard.fixed) {
    return body;
  }
  const auto& [scatter, spin, haste] = whims_[index];
  const float away = glm::distance(center, source_.impact) / farthest;

  const vec3 outward =
      direction_or(direction_or(center - source_.impact, scatter) + scatter * settings_.spread, scatter);
  const float share = (1 - settings_.falloff * away) * (1 + 0.8F * settings_.spread * haste);
  const vec3 carried = moment.velocity + glm::cross(moment.spin, center - pose_.position);
  body.mass = glm::max(density * std::abs(shard.volume * glm::determinant(linear_)), 1e-12F);
  body.delay = static_cast<float>(settings_.spread_time) * away;
  body.velocity = plain((outward * source_.speed + source_.push) * share + carried * settings_.inherit);
  body.spin = plain(spin + glm::degrees(moment.spin) * settings_.inherit);
  return body;
}

bool Explosion::fit_tracks() {
  const Transform& baked = actor.assets.track_pose;
  track_shift_.rotation = glm::normalize(pose_.rotation * glm::conjugate(baked.rotation));
  track_shift_.position = pose_.position - track_shift_.rotation * baked.position;
  return (track_shift_.rotation * y_axis).y > 0.9999F &&
         glm::distance(pose_.scale, baked.scale) <= 1e-3F * glm::length(baked.scale);
}

void Explosion::on_break(const Break& moment) {
  pose_ = moment.copy.pose;
  linear_ = mat3(pose_.matrix());
  host_has_placed_ = false;
  first_landing_ = INFINITY;
  source_.impact = pose_.position;
  if (!rubble_) {
    return;
  }
  on_tracks_ = tracks_ != nullptr && fit_tracks();
  const float speed = settings_.strength * (moment.hit ? moment.hit->strength : 1);
  source_ = {.impact = moment.hit ? to_glm(moment.hit->position)
                                  : pose_(glm::mix(rubble_->low, rubble_->high, settings_.impact)),
             .push = (moment.hit ? direction_or(to_glm(moment.hit->direction), vec3(0)) : settings_.direction) * speed,
             .size = longest((rubble_->high - rubble_->low) * glm::abs(pose_.scale)),
             .speed = speed,
             .bodies = bodies_,
             .floor = moment.floor};
  float farthest = 1e-9F;
  for (const Shard& shard : rubble_->shards->shards) {
    farthest = glm::max(farthest, glm::distance(pose_(to_glm(shard.center)), source_.impact));
  }
  const Surroundings around{settings_.gravity, settings_.bounce, settings_.friction, moment.floor};
  for (std::uint32_t shard = 0; shard < bodies_.size(); ++shard) {
    bodies_[shard] = launch(shard, moment, farthest);
    if (!on_tracks_) {
      const Lie& lie = rubble_->lies[shard];
      const float scale = longest(glm::abs(pose_.scale));
      falls_[shard] =
          Ballistic(bodies_[shard], {pose_.rotation * lie.down, lie.height * scale, lie.radius * scale}, around);
      all_falls_.set(shard, falls_[shard]);
      first_landing_ = glm::min(first_landing_, falls_[shard].landing_time(0));
    }
  }
  if (on_tracks_ && !tracks_->landings().empty()) {
    first_landing_ = tracks_->landings().front().time;
  }
}

bool Explosion::place_bodies(std::span<const Pose> poses) {
  if (!actor.has_broken() || poses.size() != hosted_.size() || poses.empty()) {
    return false;
  }
  for (std::size_t shard = 0; shard < poses.size(); ++shard) {
    const Transform pose = to_glm(poses[shard]);
    const bool sound = is_place(pose.position) && std::abs(glm::length(pose.rotation) - 1) < 0.5F;
    hosted_[shard] = sound ? Placing{pose.position, glm::normalize(pose.rotation) * glm::conjugate(pose_.rotation)}
                           : Placing{to_glm(bodies_[shard].pose.position)};
  }
  host_has_placed_ = true;
  return true;
}

/// Until the break it is not known, and if no shard lands it is the end.
double Explosion::cue(std::size_t /*landed*/) const {
  return actor.has_broken() ? glm::min(warp_.played_time(first_landing_), length()) : length();
}

std::size_t Explosion::most_events() const {
  return 2 + glm::max(Ballistic::landings * falls_.size(), tracks_ != nullptr ? tracks_->landings().size() : 0);
}

void Explosion::add_events(EventWindow& window, const Situation& /*situation*/) const {
  window.add(start, {.name = "broke", .position = plain(source_.impact)});
  const auto land = [&](std::uint32_t shard, float seconds, float speed) {
    const double time = start + warp_.played_time(seconds);
    if (window.holds(time)) {
      window.add(time,
                 {.name = "landed", .copy = shard, .value = speed, .position = plain(placing(shard, time).position)});
    }
  };
  // With the game's physics, the game knows when shards land.
  if (settings_.motion != Motion::Host && on_tracks_) {
    for (const Landing& landing : tracks_->landings()) {
      land(landing.shard, landing.time, landing.speed);
    }
  } else if (settings_.motion != Motion::Host) {
    for (std::uint32_t shard = 0; shard < falls_.size(); ++shard) {
      const Ballistic& fall = falls_[shard];
      for (std::size_t i = 0; i < Ballistic::landings; ++i) {
        if (i == 0 || fall.landing_speed(i) > hard_share * fall.landing_speed(0)) {
          land(shard, fall.landing_time(i), fall.landing_speed(i));
        }
      }
    }
  }
  window.add(start + length(), {.name = "finished", .position = plain(source_.impact)});
}

Placing Explosion::from_tracks(const Placing& baked) const {
  return {track_shift_(baked.position), track_shift_.rotation * baked.turn * glm::conjugate(track_shift_.rotation)};
}

Placing Explosion::placing(std::uint32_t shard, double time) const {
  const float seconds = warp_.motion_time(time - start);
  if (host_has_placed_) {
    return hosted_[shard];
  }
  return on_tracks_ ? from_tracks(tracks_->sample(shard, seconds)) : falls_[shard].at(seconds);
}

void Explosion::place_shards(std::span<Placing> placings, float seconds, float exploded) const {
  if (exploded > 0) {
    const vec3 middle = pose_((rubble_->low + rubble_->high) / 2.0F);
    for (std::size_t shard = 0; shard < placings.size(); ++shard) {
      placings[shard] = {middle + (to_glm(bodies_[shard].pose.position) - middle) * (1 + exploded)};
    }
  } else if (host_has_placed_) {
    std::copy(hosted_.begin(), hosted_.end(), placings.begin());
  } else if (on_tracks_) {
    tracks_->sample_all(seconds, placings);
    std::transform(placings.begin(), placings.end(), placings.begin(), [&](auto& baked) { return from_tracks(baked); });
  } else {
    all_falls_.sample_all(seconds, placings);
  }
}

mat4x3 Explosion::shard_matrix(std::uint32_t shard, const Placing& placing, vec3 scale) const {
  const mat3 linear = mat3(Transform{{}, placing.turn, scale}.matrix()) * linear_;
  return affine(linear, placing.position - linear * to_glm(rubble_->shards->shards[shard].center));
}

/// From 1 to 0 over the ending, which `lead`, from 0 to 1, brings forward.
float Explosion::remaining(double played, float lead) const {
  const double ending = glm::min(settings_.fade_time, settings_.duration);
  return 1 - smooth(progress(played - (length() - ending) - 0.4 * ending * (1 - lead), 0.6 * ending));
}

void Explosion::look(Copy& copy) const {
  const bool over = copy.broken && tidy(copy.exact_time - start) >= tidy(length());
  const bool keeps_parts =
      rubble_ && std::any_of(bodies_.begin(), bodies_.end(), [&](const Body& body) { return !over || body.mass <= 0; });
  copy.shown = copy.shown && (!over || settings_.ending == Ending::Stay || keeps_parts);
}

void Explosion::draw(Canvas& canvas, std::span<const Copy> copies) const {
  const Copy& copy = copies[0];
  if (!copy.broken || !copy.placed || !rubble_) {
    return;
  }
  const float exploded = canvas.situation->inspection.exploded;
  const double played = tidy(copy.exact_time - start);
  const float seconds = warp_.motion_time(played);
  const bool ends = settings_.ending != Ending::Stay && exploded <= 0 && played > length() - settings_.fade_time - 1e-9;
  Slate& slate = painter_->slate(canvas);
  place_shards(slate.placings, seconds, exploded);
  for (std::uint32_t shard = 0; shard < bodies_.size(); ++shard) {
    const bool moves = bodies_[shard].mass > 0;
    float left = ends && moves ? remaining(played + 1e-9, Random(seed, shard).unit(6)) : 1;
    if (const Taken& taken = taken_[shard]; taken.taker != nullptr && exploded <= 0) {
      left = taken.taker->own_time(taken.copy, canvas.situation->time) < taken.taker->departure() ? 1 : 0;
    }
    const bool shrinks = settings_.ending == Ending::Shrink;
    const bool loose = exploded > 0 || (moves && seconds > bodies_[shard].delay);
    slate.numbers[shard] = left <= 0 ? -1 : (loose ? 1 : 0);
    slate.poses[shard] = plain(shard_matrix(shard, slate.placings[shard], vec3(shrinks ? left : 1)));
    slate.tints[shard] = faded(copy.tint, shrinks ? 1 : left);
  }
  painter_->paint(canvas, Layer::World, copy, false);
  if (exploded <= 0) {
    burst_.draw(canvas, source_, seconds, copy.tint.a * saturate(static_cast<float>(length() - played) / 0.3F));
  }
}

Guide Explosion::guide(const Canvas& canvas) const {
  if (!rubble_) {
    return {};
  }
  const Situation& now = *canvas.situation;
  const mat4x3 world = actor.evaluate(0, now.time, now, &canvas.lens).pose.matrix();
  const vec3 size = glm::max(rubble_->high - rubble_->low, vec3(1e-6F));
  return {.handles = {{.parameter = "impact",
                       .origin = moved(world, rubble_->low),
                       .axes = {world[0] * size.x, world[1] * size.y, world[2] * size.z}}}};
}

EffectKind glass_explode_kind() {
  return effect_kind({.name = "glass_explode",
                      .label = "Glass explode",
                      .help = "Breaks a model into shards that fly, fall and settle.",
                      .cues = "landed"},
                     ExplodeSettings::table(), "model", Step::Break, make_effect<Explosion>);
}

} // namespace kakera
