#include "exporter/directions.hpp"

#include "authoring/quantize_settings.hpp"
#include "authoring/settings.hpp"
#include "document/common_fields.hpp"
#include "document/edits.hpp"
#include "document/settings.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::exporter {
namespace {

/// Makes the camera orthographic, tilted as before, so that it holds the model at every heading and all through its
/// clip.
void fit_camera(Node& stage, const Node& actor, const importer::Model& model, vec2 frame) {
  const auto settings = settings_of<document::StageSettings>(stage);
  const auto place = settings_of<PlaceSettings>(actor);
  const vec3 back = direction_or(settings.camera_position - settings.look_at, z_axis);
  const float level = std::max(std::hypot(back.x, back.z), 0.01F);
  const auto clip = std::ranges::find(model.clips, get(actor, &ModelSettings::clip), &importer::Clip::name);
  const int poses = clip == model.clips.end() ? 1 : 16;
  const mat3 turn = glm::mat3_cast(from_angles(place.rotation)) * place.scale;
  float radius = 1e-6F;
  Range height{1e30F, -1e30F};
  for (int pose = 0; pose < poses; ++pose) {
    for (const Vertex& vertex :
         importer::posed(model, get(actor, &ModelSettings::clip), pose > 0 ? clip->duration * pose / 15 : 0)) {
      const vec3 at = turn * to_glm(vertex.position);
      const float out = std::hypot(at.x, at.z);
      radius = std::max(radius, out);
      height = {std::min(height.low, at.y * level - out * std::abs(back.y)),
                std::max(height.high, at.y * level + out * std::abs(back.y))};
    }
  }
  // The margin leaves room for the outline and for snapping.
  const float tall = std::max(height.high - height.low, 2 * radius * frame.y / frame.x) * (1.02F + 4 / frame.y);
  const vec3 middle(0, height.at(0.5F) / level, 0);
  set(stage, &document::StageSettings::look_at, middle);
  set(stage, &document::StageSettings::camera_position, middle + back * (2 * tall));
  set(stage, &document::StageSettings::ortho_height, tall);
}

} // namespace

document::Scene facing(const bake::PlayableScene& playable, int direction, int directions, vec2 frame) {
  document::Scene scene = playable.scene;
  const auto main = document::main_effect(scene);
  const std::size_t index = main ? main->front() : 0;
  Node& actor = scene.children[index];
  if (actor.kind != kinds::model) {
    throw Error("Directions need a scene whose main actor is a model.");
  }
  document::each_value(document::scene_grammar(), scene, [&](Node& node, const Parameter& parameter, Value& value) {
    if (parameter.type == Type::Keys) {
      value = Keys();
    } else if (node.kind == kinds::spin && describes(parameter, &Timing::enabled)) {
      value = false;
    } else if (&parameter == &parameter_in<QuantizeSettings>(&QuantizeSettings::yaw_step)) {
      value = std::min(std::get<double>(value), 360.0 / directions);
    }
  });
  Node& stage = *document::find(scene, document::stage_address(scene));
  if (actor.child(kinds::glass_explode) == nullptr && playable.models[index]) {
    set(actor, &AttachSettings::point, "");
    set(actor, &PlaceSettings::position, vec3(0));
    for (Node& effect : actor.children) {
      if (effect.kind == kinds::ui_flight) {
        document::set_enabled(effect, false);
      }
    }
    fit_camera(stage, actor, *playable.models[index], frame);
  }
  vec3 rotation = get(actor, &PlaceSettings::rotation);
  rotation.y = std::fmod(rotation.y + 360.0F * direction / directions, 360.0F);
  set(actor, &PlaceSettings::rotation, rotation);
  return scene;
}

} // namespace kakera::exporter
