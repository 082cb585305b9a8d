#pragma once

#include "playback/effect.hpp"

namespace kakera {

/// One track among those of an actor and its effects.
struct TrackPlace {
  const KeyTrack* track = nullptr;
  std::optional<std::uint32_t> effect; ///< It is empty for one of the actor's own fields.
};

/// An actor's own tracks and then its effects'. In Actor::effects, they follow the effects in this order.
std::vector<TrackPlace> tracks_of(const Node& actor);

/// A parameter that is read through its keys. It is scheduled as an effect is, so its start is the time of its cue.
class KeyedField final : public Effect {
public:
  /// The track must suit the parameter.
  KeyedField(KeyTrack track, const Parameter& parameter, Actor& owner);

  double length() const override { return glm::max(track_.keys.back().time, 0.0); }
  double steps_per_copy() const override { return 8; }

  /// Sets the parameter's member of `settings` for a time of a copy's own.
  void write(void* settings, double time) const { store(settings, track_(time - start)); }
  /// Does the same for the effect whose parameter it is.
  void write(Effect& effect, double time) const;

private:
  void store(void* settings, glm::vec4 value) const;
  /// The integral of the values between two times that have no key between them.
  glm::dvec4 area_between(double from, double to) const;
  /// The integral from the first key.
  glm::dvec4 area_until(double time) const;

  KeyTrack track_;
  const Parameter& parameter_;
  std::vector<glm::dvec4> areas_; ///< For a rate, each key has the integral up to it.
};

} // namespace kakera
