#include "stage/script.hpp"

#include <kakera/quantize.hpp>

#include <algorithm>

namespace kakera::stage {

vec3 keyed(const Keys& keys, vec3 otherwise, double time) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.begin() || next == keys.end()) {
    return keys.empty() ? otherwise : (next == keys.end() ? keys.back() : keys.front()).value;
  }
  const auto slope = [&keys](auto key) {
    const auto before = key == keys.begin() ? key : key - 1;
    const auto after = key + 1 == keys.end() ? key : key + 1;
    return (after->value - before->value) / (after->time - before->time);
  };
  const auto last = next - 1;
  const float span = next->time - last->time;
  const float t = progress(time - last->time, span);
  return glm::mix(last->value, next->value, smooth(t)) +
         (slope(last) * (1 - t) - slope(next) * t) * (t * (1 - t) * span);
}

Script::Script(const Show& show)
    : root(settings_of<RootSettings>(show.scene)),
      stage(settings_of<document::StageSettings>(*show.scene.child("stage"))), show_(show),
      points_(show.preset->points().size()) {
  for (const Node& node : show.scene.children) {
    if (node.kind == "anchor") {
      anchors.push_back({node.name, settings_of<AnchorSettings>(node), settings_of<document::AnchorStandIn>(node)});
    }
  }
  for (const Node& node : show.scene.child("stage")->children) {
    if (const auto index = show.preset->find_point(node.name); index && node.kind == "point") {
      points_[*index] = settings_of<document::PointSettings>(node);
    }
  }
}

Time Script::clocks(double time) const {
  return {time - std::clamp(time - stage.pause_start, 0.0, stage.pause_duration), time};
}

double Script::time_of(Moment moment) const {
  return moment.time + (moment.clock == Clock::Game && moment.time > stage.pause_start ? stage.pause_duration : 0);
}

double Script::last_key() const {
  const auto end = [](const Keys& keys) { return keys.empty() ? 0 : authoring::widened(keys.back().time); };
  double last = std::max(end(stage.camera_position_keys), end(stage.look_at_keys));
  for (const auto& point : points_) {
    last = std::max(last, point ? end(point->position_keys) : 0);
  }
  for (const Anchor& anchor : anchors) {
    last = std::max(last, end(anchor.stand_in.offset_keys));
  }
  return last;
}

View Script::view(double time, const Viewing& viewing) const {
  const Vec3 position = plain(keyed(stage.camera_position_keys, stage.camera_position, time));
  const Camera own{position, look_at(position, plain(keyed(stage.look_at_keys, stage.look_at, time))), stage.fov_y,
                   stage.ortho_height};
  View view{viewing.game_camera.value_or(own), viewing.viewport.value_or(plain(stage.viewport))};
  if (stage.pixel_art) {
    view.pixel_size = std::max(std::round(std::min(view.viewport.x, view.viewport.y) / stage.pixel_rows), 1.0F);
    view.camera = snap_camera(view);
  }
  return view;
}

vec2 Script::anchor_pixel(const Anchor& anchor, double time, const Viewing& viewing) const {
  if (const auto given = viewing.anchors.find(anchor.name); given != viewing.anchors.end()) {
    return to_glm(given->second);
  }
  const vec2 viewport = viewing.viewport ? to_glm(*viewing.viewport) : stage.viewport;
  AnchorSettings place = anchor.place;
  place.offset = keyed(anchor.stand_in.offset_keys, vec3(place.offset, 0), time);
  return place.pixel(viewport, viewing.safe_area, root.hud_scale(viewport));
}

void Script::fill(Inputs& inputs, double time, const Viewing& viewing) const {
  inputs.view = view(time, viewing);
  inputs.safe_area = viewing.safe_area;
  inputs.floor = stage.floor ? std::optional(Plane{{0, stage.floor_height, 0}}) : std::nullopt;
  for (const Anchor& anchor : anchors) {
    if (const auto index = show_.preset->find_anchor(anchor.name)) {
      inputs.anchors[*index] = plain(anchor_pixel(anchor, time, viewing));
    }
  }
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const auto& point = points_[index];
    const Quat rotation = point ? plain(from_angles(point->rotation)) : Quat{};
    if (const auto given = viewing.points.find(show_.preset->points()[index]); given != viewing.points.end()) {
      inputs.points[index] = Point{given->second, rotation};
    } else if (point) {
      constexpr float moment = 1.0F / 256;
      const vec3 now = keyed(point->position_keys, point->position, time);
      inputs.points[index] = Point{plain(now), rotation,
                                   plain((now - keyed(point->position_keys, point->position, time - moment)) / moment)};
    } else {
      inputs.points[index].reset();
    }
  }
}

Scenery Script::scenery() const {
  const auto backdrop = show_.pictures.find(stage.backdrop);
  const float distance = glm::distance(stage.camera_position, stage.look_at);
  Scenery scenery{stage.sky,
                  backdrop == show_.pictures.end() ? nullptr : backdrop->second,
                  stage.floor,
                  stage.grid,
                  stage.floor_height,
                  plain(stage.look_at),
                  std::max(stage.ortho_height > 0 ? stage.ortho_height : 0.7F * distance, 1e-5F)};
  for (const Node& node : show_.scene.child("stage")->children) {
    if (node.kind == "prop") {
      const auto prop = settings_of<document::PropSettings>(node);
      const auto model = show_.props.find(prop.model);
      scenery.props.push_back({plain(Transform{prop.position, from_angles(prop.rotation), prop.size}), prop.color,
                               model == show_.props.end() ? nullptr : model->second, prop.obstacle});
    }
  }
  return scenery;
}

} // namespace kakera::stage
