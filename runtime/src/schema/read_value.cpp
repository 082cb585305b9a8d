#include "schema/read_value.hpp"

#include "foundation/limits.hpp"
#include "foundation/messages.hpp"
#include "schema/json.hpp"
#include "schema/key_tracks.hpp"

#include <algorithm>
#include <charconv>

namespace kakera {
namespace {

/// In the order of Type.
constexpr std::array<std::string_view, 16> forms{
    "true or false",
    "a whole number",
    "a number",
    "a name in quotes",
    "text in quotes",
    "two numbers, as [x, y]",
    "three numbers, as [x, y, z]",
    "a colour, as \"#rrggbb\" or \"#rrggbbaa\"",
    "a number, or a range as [low, high]",
    "a number, or keys as [[time, value, slope in, slope out], ...]",
    "a colour, or stops as [[time, \"#rrggbbaa\"], ...]",
    "points, as [[x, y], ...]",
    "keys, as [[seconds, x, y, z], ...]",
    "spots, as [[x, y, z, radius], ...]",
    "a list of keyed fields, as [{\"field\": \"position\", \"keys\": [[seconds, value, easing], ...]}]",
    "base64 text"};

float narrow(const Json& number) { return static_cast<float>(std::clamp(number.get<double>(), -1e30, 1e30)); }

/// From `least` to `most` numbers, padded with zeros.
std::optional<glm::vec4> numbers(const Json& json, std::size_t least, std::size_t most) {
  if (!json.is_array() || json.size() < least || json.size() > most) {
    return std::nullopt;
  }
  glm::vec4 found(0);
  int next = 0;
  for (const Json& each : json.get_ref<const Json::array_t&>()) {
    if (!each.is_number()) {
      return std::nullopt;
    }
    found[next++] = narrow(each);
  }
  return found;
}

std::optional<Color> color_in(const Json& json) {
  const auto* text = json.get_ptr<const std::string*>();
  if (text == nullptr || (text->size() != 7 && text->size() != 9) || text->front() != '#') {
    return std::nullopt;
  }
  std::uint32_t hex = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data() + 1, end, hex, 16).ptr != end) {
    return std::nullopt;
  }
  return rgba(text->size() == 7 ? hex << 8U | 0xFFU : hex);
}

std::optional<Value> list_in(Type type, const Json::array_t& rows) {
  Curve curve{{}};
  Gradient gradient{{}};
  Points points;
  Keys keys;
  Spots spots;
  for (const Json& row : rows) {
    if (type == Type::Gradient) {
      const auto color =
          row.is_array() && row.size() == 2 && row.front().is_number() ? color_in(row.back()) : std::nullopt;
      if (!color) {
        return std::nullopt;
      }
      gradient.stops.push_back({narrow(row.front()), *color});
      continue;
    }
    const auto found = numbers(row, 2, type == Type::Points ? 2 : 4);
    if (!found) {
      return std::nullopt;
    }
    curve.keys.push_back({found->x, found->y, found->z, found->w});
    points.emplace_back(*found);
    spots.push_back(*found);
    keys.push_back({found->x, {found->y, found->z, found->w}});
  }
  return type == Type::Curve      ? Value(curve)
         : type == Type::Gradient ? Value(gradient)
         : type == Type::Points   ? Value(points)
         : type == Type::Spots    ? Value(spots)
                                  : Value(keys);
}

std::optional<Value> shaped(Type type, const Json& json) {
  const auto* text = json.get_ptr<const std::string*>();
  if (json.is_boolean() && type == Type::Bool) {
    return json.get<bool>();
  }
  if (json.is_number() && (type == Type::Whole || type == Type::Number)) {
    return json.get<double>();
  }
  if (json.is_number() && (type == Type::Range || type == Type::Curve)) {
    const float only = narrow(json);
    return type == Type::Range ? Value(Range{only, only}) : Value(Curve{{{0, only}, {1, only}}});
  }
  if (text != nullptr && (type == Type::Choice || type == Type::Text)) {
    return *text;
  }
  if (Bytes bytes = text != nullptr && type == Type::Bytes ? decode_base64(*text) : nullptr) {
    return bytes;
  }
  if (const auto color = color_in(json); color && (type == Type::Color || type == Type::Gradient)) {
    return type == Type::Color ? Value(*color) : Value(Gradient{{{0, *color}, {1, *color}}});
  }
  if (const auto pair = numbers(json, 2, 2); pair && (type == Type::Vec2 || type == Type::Range)) {
    return type == Type::Vec2 ? Value(vec2(*pair)) : Value(Range{pair->x, pair->y});
  }
  if (const auto triple = numbers(json, 3, 3); triple && type == Type::Vec3) {
    return vec3(*triple);
  }
  if (json.is_array() && type >= Type::Curve && type <= Type::Spots) {
    return list_in(type, json.get_ref<const Json::array_t&>());
  }
  return std::nullopt;
}

/// Keeps the first fault that it is shown.
struct Checker {
  const Parameter& parameter;
  std::string fault;

  void require(bool holds, std::string_view message) {
    if (!holds && fault.empty()) {
      fault = message;
    }
  }

  void within(double number, double low, double high) {
    if (!(number >= low && number <= high)) {
      require(false, joined({number_text(number), " is out of range. It must be from ", number_text(low), " to ",
                             number_text(high), "."}));
    }
  }

  void operator()(bool /*any*/) {}
  void operator()(const Bytes& /*any*/) {}
  void operator()(Color /*any*/) {}
  void operator()(float number) {
    within(number, static_cast<float>(parameter.low), static_cast<float>(parameter.high));
  }
  void operator()(double number) {
    within(number, parameter.low, parameter.high);
    require(parameter.type != Type::Whole || number == std::floor(number), "It must be a whole number.");
  }
  void operator()(vec2 v) {
    (*this)(v.x);
    (*this)(v.y);
  }
  void operator()(vec3 v) {
    (*this)(vec2(v));
    (*this)(v.z);
  }
  void operator()(Range range) {
    (*this)(vec2(range.low, range.high));
    require(range.low <= range.high, "A range's low end must come first.");
  }
  void operator()(const std::string& text) {
    const auto choices = split(parameter.choices, '|');
    if (parameter.type == Type::Choice && std::find(choices.begin(), choices.end(), text) == choices.end()) {
      require(false, joined({in_quotes(text), " is not a choice here.", alternatives(text, choices)}));
    }
  }
  void operator()(const CurveKey& key) {
    (*this)(key.value);
    within(key.slope_in, -1e6, 1e6);
    within(key.slope_out, -1e6, 1e6);
  }
  void operator()(const GradientStop& /*any*/) {}
  void operator()(const Key& key) { (*this)(key.value); }
  void operator()(const Curve& curve) { timed(curve.keys, 1, 1); }
  void operator()(const Gradient& gradient) { timed(gradient.stops, 1, 1); }
  void operator()(const Keys& keys) { timed(keys, 0, 3600); }
  void operator()(const Spots& spots) {
    require(spots.size() <= limits::keys, "It may have at most 10,000 spots.");
    for (const glm::vec4 spot : spots) {
      (*this)(vec3(spot));
      within(spot.w, 0, parameter.high);
    }
  }
  void operator()(const KeyTracks& tracks) {
    for (const KeyTrack& track : tracks) {
      const std::string own = fault_in(track);
      require(own.empty(), own);
    }
  }
  void operator()(const Points& points) {
    require(points.size() <= limits::keys, "It may have at most 10,000 points.");
    std::for_each(points.begin(), points.end(), std::ref(*this));
  }

  template <class T>
  void timed(const std::vector<T>& keys, std::size_t least, double latest) {
    require(keys.size() >= least, "It needs at least one key.");
    require(keys.size() <= limits::keys, "It may have at most 10,000 keys.");
    for (const T& key : keys) {
      within(key.time, 0, latest);
      require(&key == keys.data() || (&key)[-1].time <= key.time, "Its keys must be in order of time.");
      (*this)(key);
    }
  }
};

std::string described(const Json& json) {
  if (json.is_string()) {
    return in_quotes(json.get_ref<const std::string&>());
  }
  return json.is_number() ? number_text(json.get<double>()) : joined({"This ", json.type_name()});
}

} // namespace

std::string fault_in(const Parameter& parameter, const Value& value) {
  Checker checker{parameter};
  std::visit(checker, value);
  return checker.fault;
}

std::optional<Value> read_value(const Parameter& parameter, const Json& json, std::string& error) {
  error.clear();
  auto value = parameter.type == Type::KeyTracks ? read_key_tracks(json, error) : shaped(parameter.type, json);
  if (!error.empty()) {
    return std::nullopt;
  }
  error = value ? fault_in(parameter, *value)
                : joined({described(json), " does not fit. It must be ",
                          forms[static_cast<std::size_t>(parameter.type)], "."});
  return error.empty() ? std::move(value) : std::nullopt;
}

std::optional<Value> parse_value(const Parameter& parameter, std::string_view json, std::string& error) {
  std::string syntax;
  return read_value(parameter, parse_json(json, syntax).value_or(Json(json)), error);
}

} // namespace kakera
