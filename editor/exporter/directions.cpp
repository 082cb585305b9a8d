#include "exporter/directions.hpp"

#include "authoring/quantize_settings.hpp"
#include "authoring/settings.hpp"
#include "document/common_fields.hpp"
#include "document/edits.hpp"
#include "document/settings.hpp"

#include <algorithm>

namespace kakera::exporter {
namespace {

bool belongs_to_screen(const Node& actor) {
  const auto flies_on_hud = [](const Node& effect) {
    return effect.kind == kinds::ui_flight && document::is_enabled(effect) &&
           (get(effect, &FlightSettings::to) == FlightTo::Hud || get(effect, &FlightSettings::from) == FlightFrom::Hud);
  };
  return actor.kind == kinds::screen || std::ranges::any_of(actor.children, flies_on_hud) ||
         (actor.kind == kinds::sheet && get(actor, &SheetSettings::place) == SheetPlace::Hud);
}

} // namespace

std::size_t main_actor(const document::Scene& scene) {
  const auto main = document::main_effect(scene);
  return main ? main->front() : 0;
}

document::Scene facing(document::Scene scene, int direction, int directions) {
  Node& actor = scene.children[main_actor(scene)];
  document::each_value(document::scene_grammar(), scene, [&](Node& node, const Parameter& parameter, Value& value) {
    if (parameter.type == Type::Keys) {
      value = Keys();
    } else if (node.kind == kinds::spin && describes(parameter, &Timing::enabled)) {
      value = false;
    } else if (&parameter == &parameter_in<QuantizeSettings>(&QuantizeSettings::yaw_step)) {
      value = std::min(std::get<double>(value), 360.0 / directions);
    }
  });
  for (Node& effect : actor.children) {
    if (effect.kind == kinds::ui_flight) {
      document::set_enabled(effect, false);
    }
  }
  for (Node& other : scene.children) {
    if (belongs_to_screen(other)) {
      document::set_enabled(other, false);
    }
  }
  // Shards need the floor and the props where they are.
  if (actor.child(kinds::glass_explode) == nullptr) {
    set(actor, &AttachSettings::point, "");
    set(actor, &PlaceSettings::position, vec3(0));
  }
  vec3 rotation = get(actor, &PlaceSettings::rotation);
  rotation.y = std::fmod(rotation.y + 360.0F * direction / directions, 360.0F);
  set(actor, &PlaceSettings::rotation, rotation);
  return scene;
}

} // namespace kakera::exporter
