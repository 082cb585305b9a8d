#include "document/common_fields.hpp"

#include "document/settings.hpp"

namespace kakera::document {
namespace {

/// The parameter of the first of those members that the node's kind declares, or null.
template <class... Members>
const Parameter* first_declared(const Node& node, Members... members) {
  for (const Parameter* parameter : {&parameter_of(members)...}) {
    if (declares(node, *parameter)) {
      return parameter;
    }
  }
  return nullptr;
}

} // namespace

const Parameter* enabled_parameter(const Node& node) {
  return first_declared(node, &ActorSettings::enabled, &Timing::enabled);
}

bool is_enabled(const Node& node) {
  const Parameter* enabled = enabled_parameter(node);
  return enabled == nullptr || std::get<bool>(value_of(node, *enabled));
}

void set_enabled(Node& node, bool enabled) {
  if (const Parameter* parameter = enabled_parameter(node)) {
    node.values[parameter->name] = enabled;
  }
}

const Node* enabled_effect(const Node& actor, std::string_view kind) {
  const Node* effect = actor.child(kind);
  return effect != nullptr && is_enabled(*effect) && is_enabled(actor) ? effect : nullptr;
}

const Node* shard_effect(const Node& actor) {
  return actor.child(actor.kind == kinds::sprite ? kinds::sprite_shatter : kinds::glass_explode);
}

const Parameter* image_parameter(const Node& actor) {
  return first_declared(actor, &SpriteSettings::image, &SheetSettings::image, &ScreenSettings::image);
}

const std::string& image_of(const Node& actor) {
  static const std::string none;
  const Parameter* image = image_parameter(actor);
  return image != nullptr ? actor.text(image->name) : none;
}

const Parameter* position_parameter(const Node& node) {
  return first_declared(node, &PlaceSettings::position, &PointSettings::position, &PropSettings::position);
}

const Parameter* rotation_parameter(const Node& node) {
  return first_declared(node, &PlaceSettings::rotation, &PointSettings::rotation, &PropSettings::rotation);
}

const Parameter* scale_parameter(const Node& node) {
  return first_declared(node, &PlaceSettings::scale, &PropSettings::size);
}

const Parameter* duration_parameter(const Node& effect) {
  // Every effect calls its duration by the same name, so a new effect needs no line here.
  return kind_of(effect).find(parameter_of(&ExplodeSettings::duration).name);
}

double duration_of(const Node& effect) {
  const Parameter* duration = duration_parameter(effect);
  return duration != nullptr ? std::get<double>(value_of(effect, *duration)) : 0;
}

const Parameter* keys_parameter(const Node& node, const Parameter& parameter) {
  return kind_of(node).find(std::string(parameter.name) + "_keys");
}

} // namespace kakera::document
