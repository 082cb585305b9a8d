#include "schema/parameter.hpp"

#include <algorithm>
#include <cfloat>
#include <cstring>

namespace kakera {
namespace {

template <class T>
Value held(const void* member) {
  return *static_cast<const T*>(member);
}

} // namespace

const Parameter* Table::find(std::string_view name) const {
  const auto found =
      std::find_if(parameters.begin(), parameters.end(), [name](auto& each) { return each.name == name; });
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t from = 0; !text.empty() && from <= text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    parts.push_back(text.substr(from, to - from));
    from = to + 1;
  }
  return parts;
}

void assign(const Parameter& parameter, const Value& value, void* settings) {
  void* member = parameter.member(settings);
  if (parameter.type == Type::Choice) {
    const auto choices = split(parameter.choices, '|');
    const auto index =
        static_cast<int>(std::find(choices.begin(), choices.end(), std::get<std::string>(value)) - choices.begin());
    std::memcpy(member, &index, sizeof index);
  } else if (parameter.type == Type::Whole) {
    *static_cast<int*>(member) = static_cast<int>(std::get<double>(value));
  } else if (parameter.type == Type::Number && !parameter.is_double) {
    *static_cast<float*>(member) = static_cast<float>(std::get<double>(value));
  } else {
    std::visit([member]<class T>(const T& held) { *static_cast<T*>(member) = held; }, value);
  }
}

Value value_in(const Parameter& parameter, const void* settings) {
  const void* member = parameter.member(const_cast<void*>(settings));
  switch (parameter.type) {
  case Type::Bool:
    return held<bool>(member);
  case Type::Whole:
    return static_cast<double>(*static_cast<const int*>(member));
  case Type::Number:
    return parameter.is_double ? held<double>(member) : widened(*static_cast<const float*>(member));
  case Type::Choice:
    return std::string(split(parameter.choices, '|')[*static_cast<const int*>(member)]);
  case Type::Text:
    return held<std::string>(member);
  case Type::Vec2:
    return held<vec2>(member);
  case Type::Vec3:
    return held<vec3>(member);
  case Type::Color:
    return held<Color>(member);
  case Type::Range:
    return held<Range>(member);
  case Type::Curve:
    return held<Curve>(member);
  case Type::Gradient:
    return held<Gradient>(member);
  case Type::Points:
    return held<Points>(member);
  case Type::Keys:
    return held<Keys>(member);
  case Type::Spots:
    return held<Spots>(member);
  case Type::KeyTracks:
    return held<KeyTracks>(member);
  case Type::Bytes:
    break;
  }
  return held<Bytes>(member);
}

double widened(float number) {
  if (!std::isnormal(number)) {
    return number;
  }
  // Emscripten's standard library has no to_chars for floats, so this tries each count of digits in turn.
  const int exponent = static_cast<int>(std::floor(std::log10(std::abs(double{number}))));
  for (int digits = 1; digits <= 9; ++digits) {
    const int decimals = digits - 1 - exponent;
    const double scale = std::pow(10.0, std::abs(decimals));
    const double rounded =
        decimals >= 0 ? std::nearbyint(number * scale) / scale : std::nearbyint(number / scale) * scale;
    if (std::abs(rounded) <= FLT_MAX && static_cast<float>(rounded) == number) {
      return rounded;
    }
  }
  return number;
}

} // namespace kakera
