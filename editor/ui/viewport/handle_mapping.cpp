#include "ui/viewport/handle_mapping.hpp"

#include "authoring/settings.hpp"
#include "ui/viewport/picking.hpp"
#include "workspace/key_clock.hpp"

namespace kakera::ui {
namespace {

vec3 padded(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) {
    return {*number, 0, 0};
  }
  return std::holds_alternative<vec2>(value) ? vec3(std::get<vec2>(value), 0) : std::get<vec3>(value);
}

} // namespace

vec2 Mapping::pixel(vec3 value) const {
  const vec3 place = handle.origin + handle.axes * value;
  return handle.on_screen ? vec2(place) * scale : lens.pixel(place);
}

vec2 Mapping::flat_value(vec2 pixel) const {
  const Ray ray = handle.on_screen ? Ray{vec3(pixel / scale, 0), z_axis} : lens.ray(pixel);
  const vec2 value(glm::inverse(mat3(handle.axes[0], handle.axes[1], ray.direction)) * (ray.origin - handle.origin));
  return is_place(vec3(value, 0)) ? value : vec2(0.5F);
}

Value Mapping::dragged(const Value& before, vec2 from, vec2 to) const {
  const vec3 value = padded(before);
  if (handle.kind == HandleKind::Radius) {
    return double{glm::length(flat_value(to))};
  }
  if (std::holds_alternative<vec2>(before)) {
    return vec2(value) + flat_value(to) - flat_value(from);
  }
  const vec3 place = handle.origin + handle.axes * value;
  const vec3 shift = lens.at(to, lens.depth(place)) - lens.at(from, lens.depth(place));
  if (std::holds_alternative<vec3>(before)) {
    return value_at(place + shift);
  }
  const vec3 across = handle.axes[0] - lens.forward * glm::dot(handle.axes[0], lens.forward);
  return double{value.x + glm::dot(shift, across) / std::max(glm::dot(across, across), 0.05F)};
}

Value rounded(const Value& value, const Parameter& parameter, bool snapping) {
  const auto round = [&](float number) {
    return std::isnan(number) ? 0 : std::clamp<float>(snapped(number, 0.1F, snapping), parameter.low, parameter.high);
  };
  const vec3 v = padded(value);
  if (std::holds_alternative<double>(value)) {
    return authoring::widened(round(v.x));
  }
  return std::holds_alternative<vec2>(value) ? Value(vec2(round(v.x), round(v.y)))
                                             : vec3(round(v.x), round(v.y), round(v.z));
}

Manipulator manipulator_for(const Pane& pane, const Address& address, const Parameter& parameter,
                            const Mapping& mapping) {
  const Node& effect = *document::find(pane.workspace.scene(), address);
  const Value before = workspace::value_at_playhead(pane.workspace, address, parameter);
  Manipulator manipulator{parameter.presentation->label, Manipulator::Shape::Dot, mapping.pixel(padded(before)),
                          kind_color(effect.kind)};
  if (mapping.handle.kind == HandleKind::Radius) {
    for (int i = 0; i <= 64; ++i) {
      manipulator.line.push_back(mapping.pixel(glm::angleAxis(2 * pi * i / 64, z_axis) * padded(before)));
    }
  } else if (effect.kind != kinds::ui_flight) {
    manipulator.shape = Manipulator::Shape::Target;
    manipulator.color = theme::warning;
  }
  manipulator.grab = [&workspace = pane.workspace, address, &parameter, mapping, before](vec2 from) -> DragUpdate {
    return [&workspace, address, &parameter, mapping, before, from](vec2 to, bool snapping) {
      workspace.set_value_at_playhead(address, parameter,
                                      rounded(mapping.dragged(before, from, to), parameter, snapping));
    };
  };
  return manipulator;
}

SurfaceFinder surface_finder(const Pane& pane, std::size_t actor_index) {
  const Node& actor = pane.workspace.scene().children[actor_index];
  const std::uint32_t index = *pane.player.playable().preset.find_actor(actor.name);
  const auto model = pane.player.playable().models[index];
  const auto states = pane.player.actors();
  const auto state = std::ranges::find(states, index, &ActorState::actor);
  if (!model || state == states.end()) {
    return {};
  }
  const auto clip = std::ranges::find(model->clips, get(actor, &ModelSettings::clip), &importer::Clip::name);
  const auto broken = authoring::as_it_broke(pane.player.instance(), index);
  const double time = settings_of<ModelSettings>(actor).clip_time(
      broken ? broken->time : pane.workspace.playback().time(), clip == model->clips.end() ? 0 : clip->duration);
  return [lens = pane.lens, model, clip_name = get(actor, &ModelSettings::clip), time,
          pose = to_glm(state->pose).matrix()](vec2 pixel) {
    return surface_hit(importer::posed(*model, clip_name, time), model->mesh.indices, pose, lens.ray(pixel));
  };
}

} // namespace kakera::ui
