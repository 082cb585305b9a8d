#include "document/game_inputs.hpp"

#include "authoring/guides.hpp"
#include "document/keyframes.hpp"

#include <kakera/quantize.hpp>

#include <algorithm>

namespace kakera::document {

GameInputs::GameInputs(const Scene& scene, const Preset& preset)
    : preset_(preset), root_(settings_of<RootSettings>(scene)), stage_(settings_of<StageSettings>(stage_of(scene))),
      points_(preset.points().size()) {
  if (stage_.pause_duration > 0) {
    clock_.extend({stage_.pause_start, stage_.pause_start}, 1);
    clock_.extend({stage_.pause_start + stage_.pause_duration, stage_.pause_start}, 0);
  }
  for (const Node& node : scene.children) {
    has_hit_stops_ = has_hit_stops_ || node.child(kinds::hit_stop) != nullptr;
    if (node.kind == kinds::anchor) {
      anchors_.push_back({node.name, settings_of<AnchorSettings>(node), settings_of<AnchorStandIn>(node)});
    }
  }
  for (const Node& node : stage_of(scene).children) {
    if (const auto index = preset.find_point(node.name); index && node.kind == kinds::point) {
      points_[*index] = settings_of<PointSettings>(node);
    }
  }
}

void GameInputs::follow_time_scale(Instance& instance, const InputOverrides& overrides) {
  if (!has_hit_stops_) {
    return;
  }
  Inputs inputs = preset_.make_inputs();
  const double pause_end = stage_.pause_start + stage_.pause_duration;
  // A loop may ask for one stop after another, and so never let the game's clock reach the end.
  const double latest = instance.duration() + pause_end + 60;
  clock_ = {};
  instance.seek(before_start, inputs);
  for (GameClock::Knot now; now.time < latest;) {
    fill(inputs, now.time, overrides);
    instance.seek({now.game, now.time}, inputs);
    const bool paused = now.time >= stage_.pause_start && now.time < round_time(pause_end);
    const double speed = paused ? 0 : instance.feedback().time_scale;
    if (speed == 1 && now.game >= instance.duration() && (stage_.pause_duration == 0 || now.time >= pause_end)) {
      break;
    }
    const double step = next_step(instance, now, speed);
    now = {round_time(now.time + step), round_time(now.game + step * speed)};
    clock_.extend(now, speed);
  }
  instance.seek(before_start, inputs);
}

double GameInputs::next_step(Instance& instance, GameClock::Knot now, double speed) const {
  double step = std::max(speed < 1 ? 0.002 : 0.01, (speed < 1 ? now.time : instance.duration()) / 4000);
  for (const double edge : {stage_.pause_start, stage_.pause_start + stage_.pause_duration}) {
    step = round_time(edge) > now.time ? std::min(step, edge - now.time) : step;
  }
  for (const Moment latch : instance.latches_before({now.game + step * speed, now.time + step})) {
    if (latch.clock == Clock::Unscaled || speed > 0) {
      step = std::min(step, latch.clock == Clock::Game ? (latch.time - now.game) / speed : latch.time - now.time);
    }
  }
  return std::max(step, 1e-6);
}

double GameInputs::last_key_time() const {
  const auto end = [](const Keys& keys) { return keys.empty() ? 0 : authoring::widened(keys.back().time); };
  double last = std::max(end(stage_.camera_position_keys), end(stage_.look_at_keys));
  for (const auto& point : points_) {
    last = std::max(last, point ? end(point->position_keys) : 0);
  }
  for (const Anchor& anchor : anchors_) {
    last = std::max(last, end(anchor.stand_in.offset_keys));
  }
  return last;
}

float GameInputs::aspect(const InputOverrides& overrides) const {
  const Vec2 viewport = overrides.viewport.value_or(plain(stage_.viewport));
  return viewport.x / viewport.y;
}

View GameInputs::view(double time, const InputOverrides& overrides) const {
  const Vec3 position = plain(interpolate(stage_.camera_position_keys, stage_.camera_position, time));
  const Vec3 target = plain(interpolate(stage_.look_at_keys, stage_.look_at, time));
  View view{{position, look_at(position, target), stage_.fov_y, stage_.ortho_height},
            overrides.viewport.value_or(plain(stage_.viewport))};
  if (stage_.pixel_art) {
    view.pixel_size = std::max(std::round(std::min(view.viewport.x, view.viewport.y) / stage_.pixel_rows), 1.0F);
  }
  if (stage_.is_flat()) {
    const float distance = glm::distance(to_glm(position), to_glm(target));
    view.camera = {{target.x, target.y, target.z + distance},
                   {},
                   stage_.fov_y,
                   stage_.flat_pixel() * view.viewport.y / view.pixel_size};
  }
  view.camera = overrides.camera.value_or(view.camera);
  if (stage_.pixel_art) {
    view.camera = snap_camera(view);
  }
  return view;
}

vec2 GameInputs::anchor_pixel(const Anchor& anchor, double time, const InputOverrides& overrides) const {
  if (const auto given = overrides.anchors.find(anchor.name); given != overrides.anchors.end()) {
    return to_glm(given->second);
  }
  const vec2 viewport = overrides.viewport ? to_glm(*overrides.viewport) : stage_.viewport;
  AnchorSettings place = anchor.place;
  place.offset = interpolate(anchor.stand_in.offset_keys, vec3(place.offset, 0), time);
  return place.pixel(viewport, overrides.safe_area, root_.hud_scale(viewport));
}

void GameInputs::fill(Inputs& inputs, double time, const InputOverrides& overrides) const {
  inputs.view = view(time, overrides);
  inputs.safe_area = overrides.safe_area;
  inputs.floor = stage_.floor_plane();
  for (const Anchor& anchor : anchors_) {
    if (const auto index = preset_.find_anchor(anchor.name)) {
      inputs.anchors[*index] = plain(anchor_pixel(anchor, time, overrides));
    }
  }
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const auto& point = points_[index];
    const Quat rotation = point ? plain(from_angles(point->rotation)) : Quat{};
    if (const auto given = overrides.points.find(preset_.points()[index]); given != overrides.points.end()) {
      inputs.points[index] = Point{given->second, rotation};
    } else if (point) {
      constexpr float velocity_step = 1.0F / 256;
      const vec3 now = interpolate(point->position_keys, point->position, time);
      const vec3 earlier = interpolate(point->position_keys, point->position, time - velocity_step);
      inputs.points[index] = Point{plain(now), rotation, plain((now - earlier) / velocity_step)};
    } else {
      inputs.points[index].reset();
    }
  }
}

void GameInputs::play_to(Instance& instance, Inputs& inputs, double time, const InputOverrides& overrides,
                         const OnTick& on_tick) const {
  if (has_hit_stops_) {
    // An instance takes both clocks to have run evenly since its last move, so it is shown each change of speed.
    if (time < authoring::time_of(instance).unscaled - 1e-9) {
      move_to(instance, inputs, before_start, overrides, {});
    }
    for (const GameClock::Knot& knot : clock_.knots()) {
      if (knot.time > authoring::time_of(instance).unscaled && knot.time < time) {
        move_to(instance, inputs, knot.time, overrides, on_tick);
      }
    }
  }
  move_to(instance, inputs, time, overrides, on_tick);
}

void GameInputs::move_to(Instance& instance, Inputs& inputs, double time, const InputOverrides& overrides,
                         const OnTick& on_tick) const {
  const auto step = [&](Time step_clocks, double step_time) {
    fill(inputs, step_time, overrides);
    if (on_tick) {
      on_tick(step_clocks, instance.advance(step_clocks, inputs));
    } else {
      instance.seek(step_clocks, inputs);
    }
  };
  const Time end = clocks(time);
  for (auto latches = instance.latches_before(end); !latches.empty(); latches = instance.latches_before(end)) {
    const Moment first = std::ranges::min(latches, {}, [this](Moment moment) { return time_of(moment); });
    // The latch's own clock is set exactly, since rounding could leave it just short of the moment.
    Time at_latch = clocks(time_of(first));
    if (first.clock == Clock::Game) {
      at_latch.game = first.time;
    } else {
      at_latch.unscaled = first.time;
    }
    step(at_latch, time_of(first));
  }
  step(end, time);
}

} // namespace kakera::document
