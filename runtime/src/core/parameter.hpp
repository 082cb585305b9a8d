#pragma once

#include "core/value.hpp"

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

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
  Bytes,
};

/// What a text parameter names. Empty always means none.
enum class Role : std::uint8_t { None, Point, Anchor, Actor, Cue, Clip, Image, Model, Folder };

/// Describes one member of a settings struct. Reading, writing, checking, the schema, the inspector and the
/// reference all come from these. The default is the member's own initialiser.
struct Parameter {
  const char* name = "";
  const char* label = "";
  const char* help = "";
  const char* unit = "";
  const char* heading = "";   ///< Starts a group, which runs to the next heading.
  const char* choices = "";   ///< "a|b|c", in the order of the enum.
  const char* condition = ""; ///< It applies when all of "x=a|b&y!=0" hold, among its node's other parameters.

  double low = -1e6; ///< The legal range of each number in it; for a curve, of its values.
  double high = 1e6;
  float slider_low = 0; ///< The usual range. Equal ends mean that there is none.
  float slider_high = 0;
  std::uint16_t offset = 0; ///< Of the member in its struct.
  Type type = Type::Bool;
  Role role = Role::None;
  bool is_double = false;
  bool is_rare = false;  ///< Folded away in the inspector.
  bool is_fixed = false; ///< A game may not override it.

  void* member(void* settings) const { return static_cast<std::byte*>(settings) + offset; }

  // Clang needs this defined before its users.
  template <class T>
  constexpr Parameter with(T Parameter::* which, T value) const {
    Parameter changed = *this;
    changed.*which = value;
    return changed;
  }

  constexpr Parameter in(const char* text) const { return with(&Parameter::unit, text); }
  constexpr Parameter under(const char* text) const { return with(&Parameter::heading, text); }
  constexpr Parameter of(const char* text) const { return with(&Parameter::choices, text); }
  constexpr Parameter when(const char* text) const { return with(&Parameter::condition, text); }
  constexpr Parameter rare() const { return with(&Parameter::is_rare, true); }
  constexpr Parameter fixed() const { return with(&Parameter::is_fixed, true); }
  constexpr Parameter naming(Role what) const { return with(&Parameter::role, what).fixed(); }
  constexpr Parameter within(double from, double to) const {
    return with(&Parameter::low, from).with(&Parameter::high, to);
  }
  constexpr Parameter usually(float from, float to) const {
    return with(&Parameter::slider_low, from).with(&Parameter::slider_high, to);
  }
  /// From 0 to 1.
  constexpr Parameter share() const { return within(0, 1).usually(0, 1); }
  /// Not negative, and usually no more than `to`.
  constexpr Parameter up_to(float to) const { return within(0, 1e6).usually(0, to); }
  constexpr Parameter seconds(float usually_to) const { return in("s").within(0, 3600).usually(0, usually_to); }
};

/// All the parameters of one settings struct, which offers it as `static Table table()`.
struct Table {
  std::span<const Parameter> parameters;
  void* defaults = nullptr; ///< Such a struct, untouched. Never written to.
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
                                       : Type::Bytes;
}

template <class T>
constexpr Parameter field(std::uint16_t offset, const char* name, const char* label, const char* help) {
  static_assert(type_of<T>() != Type::Bytes || std::is_same_v<T, Bytes>, "no parameter has this type");
  static_assert(!std::is_enum_v<T> || sizeof(T) == sizeof(int), "a choice is stored as an int");
  Parameter parameter;
  parameter.name = name;
  parameter.label = label;
  parameter.help = help;
  parameter.offset = offset;
  parameter.type = type_of<T>();
  parameter.is_double = std::is_same_v<T, double>;
  return parameter;
}

/// For use where `Settings` names the struct.
#define KAKERA_FIELD(member, label, help)                                                                              \
  field<decltype(Settings::member)>(offsetof(Settings, member), #member, label, help)

template <class Settings>
Table table_for(std::span<const Parameter> parameters) {
  static Settings defaults;
  return {parameters, &defaults};
}

/// The parts of `text` between each `separator`.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Sets the parameter's member of `settings`. The value must be a legal one.
void assign(const Parameter& parameter, const Value& value, void* settings);

} // namespace kakera
