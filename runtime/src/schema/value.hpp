#pragma once

#include "foundation/color.hpp"
#include "foundation/easing.hpp"

#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace kakera {

enum class Type : std::uint8_t {
  Bool,
  Whole,  ///< Held as a double.
  Number, ///< Held as a double.
  Choice, ///< Held as its name.
  Text,
  Vec2,
  Vec3,
  Color,
  Range,
  Curve,
  Gradient,
  Points,
  Keys,
  Spots,
  KeyTracks,
  Bytes,
};

/// Each element draws its own value from between the two.
struct Range {
  float low = 0;
  float high = 0;

  float at(float fraction) const { return low + (high - low) * fraction; }
  bool operator==(const Range&) const = default;
};

struct CurveKey {
  float time = 0; ///< It runs from 0 to 1.
  float value = 0;
  float slope_in = 0;
  float slope_out = 0;
  bool operator==(const CurveKey&) const = default;
};

/// A cubic Hermite curve through one or more keys in order of time, held beyond its ends.
struct Curve {
  std::vector<CurveKey> keys{{0, 1}, {1, 1}};

  float operator()(float time) const;
  bool operator==(const Curve&) const = default;
};

struct GradientStop {
  float time = 0; ///< It runs from 0 to 1.
  Color color;
  bool operator==(const GradientStop&) const = default;
};

/// A gradient has one or more stops in order of time.
struct Gradient {
  std::vector<GradientStop> stops{{0, {}}, {1, {}}};

  Color operator()(float time) const;
  bool operator==(const Gradient&) const = default;
};

struct Key {
  float time = 0; ///< Seconds.
  vec3 value{0};
  bool operator==(const Key&) const = default;
};

struct TrackKey {
  double time = 0; ///< Seconds, which may be negative.
  glm::vec4 value{0};
  Easing easing = Easing::Linear; ///< It shapes the way to the next key.
  Curve curve{{}};                ///< It is empty unless the easing is custom.
  bool operator==(const TrackKey&) const = default;
};

/// The keys of one field of an actor or an effect. There is at least one, and they are in order of time.
struct KeyTrack {
  std::string field;
  std::string after; ///< The cue that their times count from, if any.
  Type type = Type::Number;
  std::vector<TrackKey> keys;

  /// The index of the first key after that time.
  std::size_t next_key(double time) const;
  /// The first and last values hold before and after.
  glm::vec4 operator()(double time) const;
  bool operator==(const KeyTrack&) const = default;
};

using KeyTracks = std::vector<KeyTrack>;
/// Places on a model, in fractions of its box, each with a radius in fractions of its longest side.
using Spots = std::vector<glm::vec4>;
/// The stage's keys, in order of time. A parameter "x_keys" animates the parameter "x", and replaces it when not empty.
using Keys = std::vector<Key>;
using Points = std::vector<vec2>;
using Bytes = std::shared_ptr<const std::vector<std::uint8_t>>;

/// Whole numbers are doubles too, and a choice is its name.
using Value = std::variant<bool, double, std::string, vec2, vec3, Color, Range, Curve, Gradient, Points, Keys, Spots,
                           KeyTracks, Bytes>;

} // namespace kakera
