#include "ui/curves/curve_shapes.hpp"

#include <algorithm>

namespace kakera::ui {
namespace {

float legal(const Parameter& parameter, float value) {
  const auto inward = [](double limit, double other) {
    const auto rounded = static_cast<float>(limit);
    return (rounded - limit) * (other - limit) < 0 ? std::nextafter(rounded, static_cast<float>(other)) : rounded;
  };
  return std::clamp(value, inward(parameter.low, parameter.high), inward(parameter.high, parameter.low));
}

float slope_between(const CurveKey& a, const CurveKey& b) {
  return b.time > a.time ? (b.value - a.value) / (b.time - a.time) : 0;
}

} // namespace

std::optional<std::size_t> insert_key(Curve& curve, const Parameter& parameter, float time, float value) {
  time = saturate(time);
  if (std::ranges::any_of(curve.keys, [&](const CurveKey& key) { return std::abs(key.time - time) < key_spacing; })) {
    return std::nullopt;
  }
  constexpr float step = key_spacing / 2;
  const float slope = (curve(time + step) - curve(time - step)) / (2 * step);
  const auto next = std::ranges::upper_bound(curve.keys, time, {}, &CurveKey::time);
  const std::size_t index = next - curve.keys.begin();
  curve.keys.insert(next, {time, legal(parameter, value), slope, slope});
  return index;
}

void move_key(Curve& curve, const Parameter& parameter, std::size_t index, float time, float value) {
  auto& keys = curve.keys;
  const float earliest = index > 0 ? keys[index - 1].time + key_spacing : 0;
  const float latest = index + 1 < keys.size() ? keys[index + 1].time - key_spacing : 1;
  if (earliest <= latest) {
    keys[index].time = std::clamp(time, earliest, latest);
  }
  keys[index].value = legal(parameter, value);
}

void set_tangents(Curve& curve, std::size_t index, Tangents tangents) {
  CurveKey& key = curve.keys[index];
  const CurveKey before = curve.keys[index > 0 ? index - 1 : index];
  const CurveKey after = curve.keys[std::min(index + 1, curve.keys.size() - 1)];
  if (tangents == Tangents::Straight) {
    key.slope_in = slope_between(before, key);
    key.slope_out = slope_between(key, after);
  } else {
    key.slope_in = key.slope_out = tangents == Tangents::Smooth ? slope_between(before, after) : 0;
  }
}

std::vector<CurvePreset> curve_presets(const Parameter& parameter) {
  std::vector<CurvePreset> presets{
      {"Constant", {{{0, 1}, {1, 1}}}},
      {"Rise", {{{0, 0, 1, 1}, {1, 1, 1, 1}}}},
      {"Fall", {{{0, 1, -1, -1}, {1, 0, -1, -1}}}},
      {"Ease in", {{{0, 0}, {1, 1, 2, 2}}}},
      {"Ease out", {{{0, 0, 2, 2}, {1, 1}}}},
      {"Ease in and out", {{{0, 0}, {1, 1}}}},
      {"Overshoot", {{{0, 0, 4, 4}, {0.55F, 1.15F}, {1, 1}}}},
      {"Pulse", {{{0, 0}, {0.5F, 1}, {1, 0}}}},
      {"Pop, then fade", {{{0, 0, 12, 12}, {0.15F, 1}, {1, 0}}}},
      {"Hold, then fade", {{{0, 1}, {0.7F, 1}, {1, 0}}}},
      {"Dip", {{{0, 1}, {0.1F, 0.15F}, {0.45F, 0.15F}, {0.65F, 1}, {1, 1}}}},
  };
  for (CurvePreset& preset : presets) {
    for (CurveKey& key : preset.curve.keys) {
      key.value = legal(parameter, key.value);
    }
  }
  return presets;
}

} // namespace kakera::ui
