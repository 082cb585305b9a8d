#pragma once

#include "schema/value.hpp"

#include <cstddef>
#include <span>
#include <string_view>

namespace kakera {

/// What a text parameter names. Empty always means none. An Event reads "actor.event", and an OwnEvent is one that
/// the effect's own actor sends.
enum class Role : std::uint8_t { None, Point, Anchor, Actor, Cue, Clip, Image, Model, Folder, Sound, Event, OwnEvent };

struct Presentation;

/// Describes one member of a settings struct. Reading, writing, checking, the schema, the inspector and the
/// reference all come from these. The default is the member's own initialiser. schema/declaration.hpp makes them.
struct Parameter {
  const char* name = "";
  const char* choices = "";   ///< A choice lists its names as "a|b|c", in the order of the enum.
  const char* condition = ""; ///< It applies when all of "x=a|b&y!=0" hold, among its node's other parameters.
  /// How the editor shows it. This is null in the tables that games get.
  const Presentation* presentation = nullptr;

  double low = -1e6; ///< The legal range of each number in it; for a curve, of its values.
  double high = 1e6;
  std::uint16_t offset = 0; ///< Where the member lies in its struct.
  Type type = Type::Bool;
  Role role = Role::None;
  bool is_double = false;
  bool is_fixed = false;   ///< A game may not override it.
  bool is_baked = false;   ///< Baked motion was simulated with it, and so cannot follow an override.
  bool is_keyable = false; ///< It is read afresh in each frame, so keys can change it.
  bool is_rate = false;    ///< Its effect multiplies it by the time, so keys give it their mean so far.

  void* member(void* settings) const { return static_cast<std::byte*>(settings) + offset; }
};

/// All the parameters of one settings struct.
struct Table {
  std::span<const Parameter> parameters;
  void* defaults = nullptr; ///< Points to such a struct with its defaults. It is never written to.

  const Parameter* find(std::string_view name) const;
};

/// The parts of `text` between each `separator`.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Sets the parameter's member of `settings`. The value must be a legal one.
void assign(const Parameter& parameter, const Value& value, void* settings);
/// Reads the parameter's member of `settings`.
Value value_in(const Parameter& parameter, const void* settings);

/// The double that a file would hold for a float: 0.1, and not 0.10000000149.
double widened(float number);

} // namespace kakera
