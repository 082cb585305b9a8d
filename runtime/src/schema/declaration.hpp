#pragma once

#include "schema/node.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

namespace kakera {

// A settings struct lists its parameters once, in `static constexpr auto declare()`. The compiler splits that list:
// games get only the Parameters, and the editor gets each one's Presentation too.

enum class Unit : std::uint8_t {
  None,
  Factor,
  Metres,
  MetresPerSecond,
  MetresPerSecondSquared,
  Seconds,
  PerSecond,
  PerSecondSquared,
  Degrees,
  DegreesPerSecond,
  Pixels,
  FramesPerSecond,
  Semitones,
};

/// What only the editor and the manual need to know of a parameter.
struct Presentation {
  const char* label = "";
  const char* help = "";
  const char* heading = ""; ///< It starts a group, which runs to the next heading.
  float slider_low = 0;     ///< The usual range. Equal ends mean that there is none.
  float slider_high = 0;
  Unit unit = Unit::None;
  bool is_rare = false; ///< The inspector folds it away.
};

struct Declaration {
  Parameter parameter;
  Presentation presentation;

  constexpr Declaration& in(Unit unit) {
    presentation.unit = unit;
    return *this;
  }
  constexpr Declaration& under(const char* heading) {
    presentation.heading = heading;
    return *this;
  }
  constexpr Declaration& rare() {
    presentation.is_rare = true;
    return *this;
  }
  constexpr Declaration& usually(float low, float high) {
    presentation.slider_low = low;
    presentation.slider_high = high;
    return *this;
  }
  constexpr Declaration& of(const char* choices) {
    parameter.choices = choices;
    return *this;
  }
  constexpr Declaration& when(const char* condition) {
    parameter.condition = condition;
    return *this;
  }
  constexpr Declaration& fixed() {
    parameter.is_fixed = true;
    return *this;
  }
  constexpr Declaration& baked() {
    parameter.is_baked = true;
    return *this;
  }
  constexpr Declaration& keyable() {
    parameter.is_keyable = true;
    return *this;
  }
  constexpr Declaration& keyable_rate() {
    parameter.is_rate = true;
    return keyable();
  }
  constexpr Declaration& naming(Role role) {
    parameter.role = role;
    return fixed();
  }
  constexpr Declaration& within(double low, double high) {
    parameter.low = low;
    parameter.high = high;
    return *this;
  }
  constexpr Declaration& fraction() { return within(0, 1).usually(0, 1); }
  /// It is not negative, and usually no more than `high`.
  constexpr Declaration& up_to(float high) { return within(0, 1e6).usually(0, high); }
  constexpr Declaration& seconds(float usually_to) { return in(Unit::Seconds).within(0, 3600).usually(0, usually_to); }
};

template <class T>
constexpr Type type_of() {
  using std::is_same_v;
  return is_same_v<T, bool>            ? Type::Bool
         : is_same_v<T, int>           ? Type::Whole
         : std::is_floating_point_v<T> ? Type::Number
         : std::is_enum_v<T>           ? Type::Choice
         : is_same_v<T, std::string>   ? Type::Text
         : is_same_v<T, vec2>          ? Type::Vec2
         : is_same_v<T, vec3>          ? Type::Vec3
         : is_same_v<T, Color>         ? Type::Color
         : is_same_v<T, Range>         ? Type::Range
         : is_same_v<T, Curve>         ? Type::Curve
         : is_same_v<T, Gradient>      ? Type::Gradient
         : is_same_v<T, Points>        ? Type::Points
         : is_same_v<T, Keys>          ? Type::Keys
         : is_same_v<T, Spots>         ? Type::Spots
         : is_same_v<T, KeyTracks>     ? Type::KeyTracks
                                       : Type::Bytes;
}

template <class T>
constexpr Declaration declare_field(std::uint16_t offset, const char* name, const char* label, const char* help) {
  static_assert(type_of<T>() != Type::Bytes || std::is_same_v<T, Bytes>, "no parameter has this type");
  static_assert(!std::is_enum_v<T> || sizeof(T) == sizeof(int), "a choice is stored as an int");
  return {{.name = name, .offset = offset, .type = type_of<T>(), .is_double = std::is_same_v<T, double>},
          {label, help}};
}

/// Declares a member of the struct that `Settings` names.
#define KAKERA_FIELD(member, label, help)                                                                              \
  declare_field<decltype(Settings::member)>(offsetof(Settings, member), #member, label, help)

/// Lets a long list of declarations be written in parts.
template <std::size_t... sizes>
constexpr auto concatenated(const std::array<Declaration, sizes>&... parts) {
  std::array<Declaration, (sizes + ...)> all;
  auto next = all.begin();
  ((next = std::copy(parts.begin(), parts.end(), next)), ...);
  return all;
}

/// Takes the declarations of those names, in that order, for a kind that has only some of another's parameters.
template <std::size_t size, class... Names>
constexpr auto selected(const std::array<Declaration, size>& all, Names... names) {
  return std::array{*std::find_if(all.begin(), all.end(), [&names](const Declaration& each) {
    return std::string_view(each.parameter.name) == names;
  })...};
}

/// Who a table or a grammar is made for. Only runtime/authoring and the editor ask for Editor.
enum class Audience { Game, Editor };

template <class Settings>
inline constexpr auto declarations_of = Settings::declare();

template <class Settings, Audience audience>
inline constexpr auto parameters_of = [] {
  constexpr auto declarations = Settings::declare();
  std::array<Parameter, declarations.size()> parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    parameters[i] = declarations[i].parameter;
    if constexpr (audience == Audience::Editor) {
      parameters[i].presentation = &declarations_of<Settings>[i].presentation;
    }
  }
  return parameters;
}();

template <class Settings, Audience audience = Audience::Game>
Table table_of() {
  static Settings defaults;
  return {parameters_of<Settings, audience>, &defaults};
}

/// The node's values as the struct that declares them, with defaults for those that it lacks.
template <class Settings>
Settings settings_of(const Node& node, Settings settings = {}) {
  assign(table_of<Settings>(), node, &settings);
  return settings;
}

/// The name of a kind of node in files, and the words that the editor shows for it.
struct KindDeclaration {
  const char* name = "";
  const char* label = "";
  const char* help = "";

  /// Keep the result in a constexpr variable, so that the words that it drops are never compiled in.
  constexpr KindDeclaration seen_by(Audience audience) const {
    return audience == Audience::Editor ? *this : KindDeclaration{name};
  }
};

} // namespace kakera
