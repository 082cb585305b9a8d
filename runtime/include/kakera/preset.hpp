#pragma once

#include <kakera/inputs.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace kakera {

/// A picture that the game binds.
struct TextureSlot {
  std::string name;
  std::string path;     ///< It is relative to the preset's file, and may be empty.
  bool capture = false; ///< Bind a capture of the screen. The path is only the picture that the designer tried.
};

/// A sound that the game plays when an event names it.
struct SoundSlot {
  std::string name;
  std::string path; ///< A WAV, Ogg Vorbis or MP3 file, relative to the preset's file.
};

enum class ParameterType { Bool, Whole, Number, Choice, Text, Vec2, Vec3, Color, Range, Curve, Gradient };

/// A parameter that Options::overrides may change.
struct OverridableParameter {
  std::string name; ///< It reads "actor.parameter" or "actor.effect.parameter".
  ParameterType type = ParameterType::Bool;
  double low = 0, high = 0;         ///< Each number in it must lie in this range. For a curve, its values must.
  std::vector<std::string> choices; ///< These are the names that a choice may have.
  std::string value;                ///< The preset's value, as JSON that an override accepts.
};

/// A loaded effect. It never changes; copies share it, between threads too.
class KAKERA_API Preset {
public:
  std::span<const std::string> actors() const;
  std::span<const std::string> anchors() const;
  std::span<const std::string> points() const;
  std::span<const TextureSlot> textures() const;
  std::span<const SoundSlot> sounds() const;
  /// For each actor, the GLB file that holds its intact model as the editor imported it. The path is relative to the
  /// preset's file, and is empty where the preset brings none.
  std::span<const std::string> models() const;
  /// The names of the events that it can send, each once. An override can rename a designer's own event.
  std::span<const std::string> events() const;
  /// The first call allocates.
  std::span<const OverridableParameter> parameters() const;

  std::optional<std::uint32_t> find_actor(std::string_view name) const;
  std::optional<std::uint32_t> find_anchor(std::string_view name) const;
  std::optional<std::uint32_t> find_point(std::string_view name) const;

  /// Inputs with an empty place for each anchor and point.
  Inputs make_inputs() const;

  struct Data;
  explicit Preset(std::shared_ptr<const Data> data);
  const Data& data() const { return *data_; }

private:
  std::shared_ptr<const Data> data_;
};

struct Loaded {
  std::optional<Preset> preset; ///< It is empty when any diagnostic is an error.
  std::vector<Diagnostic> diagnostics;
};

/// Reads the bytes of a .kfx.json file.
KAKERA_API Loaded load(std::string_view bytes);

} // namespace kakera
