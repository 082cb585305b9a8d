#include "schema/value.hpp"

#include <algorithm>

namespace kakera {
namespace {

template <class Keyed>
auto first_after(const std::vector<Keyed>& keys, float time) {
  return std::upper_bound(keys.begin(), keys.end(), time, [](float t, const Keyed& key) { return t < key.time; });
}

} // namespace

float Curve::operator()(float time) const {
  const auto next = first_after(keys, time);
  if (next == keys.begin() || next == keys.end()) {
    return next == keys.begin() ? keys.front().value : keys.back().value;
  }
  const CurveKey& last = next[-1];
  const float span = next->time - last.time;
  const float t = (time - last.time) / span;
  const float bend = t * (1 - t) * span * ((1 - t) * last.slope_out - t * next->slope_in);
  return last.value + (next->value - last.value) * t * t * (3 - 2 * t) + bend;
}

Color Gradient::operator()(float time) const {
  const auto next = first_after(stops, time);
  if (next == stops.begin() || next == stops.end()) {
    return next == stops.begin() ? stops.front().color : stops.back().color;
  }
  const Color a = next[-1].color;
  const Color b = next->color;
  const float t = (time - next[-1].time) / (next->time - next[-1].time);
  return {a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t, a.a + (b.a - a.a) * t};
}

std::size_t KeyTrack::next_key(double time) const {
  return std::partition_point(keys.begin(), keys.end(), [time](const TrackKey& key) { return key.time <= time; }) -
         keys.begin();
}

glm::vec4 KeyTrack::operator()(double time) const {
  const std::size_t next = next_key(time);
  if (next == 0 || next == keys.size()) {
    return next == 0 ? keys.front().value : keys.back().value;
  }
  const TrackKey& last = keys[next - 1];
  const float t = progress(time - last.time, keys[next].time - last.time);
  return glm::mix(last.value, keys[next].value, last.easing == Easing::Custom ? last.curve(t) : ease(last.easing, t));
}

} // namespace kakera
