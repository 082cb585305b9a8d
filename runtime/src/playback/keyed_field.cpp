#include "playback/keyed_field.hpp"

namespace kakera {

std::vector<TrackPlace> tracks_of(const Node& actor) {
  std::vector<TrackPlace> found;
  const auto add = [&found](const Node& holder, std::optional<std::uint32_t> effect) {
    if (const auto* tracks = std::get_if<KeyTracks>(holder.find("keys"))) {
      for (const KeyTrack& track : *tracks) {
        found.push_back({&track, effect});
      }
    }
  };
  add(actor, std::nullopt);
  for (std::uint32_t effect = 0; effect < actor.children.size(); ++effect) {
    add(actor.children[effect], effect);
  }
  return found;
}

KeyedField::KeyedField(KeyTrack track, const Parameter& parameter, Actor& owner)
    : Effect({.name = track.field}, owner), track_(std::move(track)), parameter_(parameter),
      areas_(parameter.is_rate ? track_.keys.size() : 0, glm::dvec4(0)) {
  for (std::size_t key = 1; key < areas_.size(); ++key) {
    areas_[key] = areas_[key - 1] + area_between(track_.keys[key - 1].time, track_.keys[key].time);
  }
}

void KeyedField::write(Effect& effect, double time) const {
  const double end = effect.endless() ? time : glm::min(time, effect.start + effect.length());
  if (parameter_.is_rate && end > effect.start) {
    store(effect.keyed_settings(), (area_until(end - start) - area_until(effect.start - start)) / (end - effect.start));
  } else {
    write(effect.keyed_settings(), time);
  }
}

void KeyedField::store(void* settings, glm::vec4 value) const {
  // An easing may overshoot.
  const Type type = parameter_.type;
  value = type == Type::Color
              ? glm::clamp(value, 0.0F, 1.0F)
              : glm::clamp(value, static_cast<float>(parameter_.low), static_cast<float>(parameter_.high));
  void* member = parameter_.member(settings);
  if (type == Type::Color) {
    *static_cast<Color*>(member) = {value.r, value.g, value.b, value.a};
  } else if (type == Type::Vec3) {
    *static_cast<vec3*>(member) = value;
  } else if (type == Type::Vec2) {
    *static_cast<vec2*>(member) = value;
  } else if (parameter_.is_double) {
    *static_cast<double*>(member) = value.x;
  } else {
    *static_cast<float*>(member) = value.x;
  }
}

glm::dvec4 KeyedField::area_between(double from, double to) const {
  // The midpoint rule never samples an end, where a held key jumps.
  constexpr int samples = 32;
  const double step = (to - from) / samples;
  glm::dvec4 sum(0);
  for (int sample = 0; sample < samples; ++sample) {
    sum += track_(from + (sample + 0.5) * step);
  }
  return sum * step;
}

glm::dvec4 KeyedField::area_until(double time) const {
  const std::size_t key = glm::max<std::size_t>(track_.next_key(time), 1) - 1;
  return areas_[key] + area_between(track_.keys[key].time, time);
}

} // namespace kakera
