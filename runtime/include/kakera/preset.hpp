#pragma once

#include <kakera/inputs.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace kakera {

/// A picture that the game binds.
struct TextureSlot {
  std::string name;
  std::string path;     ///< Relative to the preset's file; may be empty.
  bool capture = false; ///< Bind a capture of the screen. The path is only the picture that the designer tried.
};

/// A loaded effect. It never changes; copies share it, between threads too.
class KAKERA_API Preset {
public:
  std::span<const std::string> actors() const;
  std::span<const std::string> anchors() const;
  std::span<const std::string> points() const;
  std::span<const TextureSlot> textures() const;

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
  std::optional<Preset> preset; ///< Empty when any diagnostic is an error.
  std::vector<Diagnostic> diagnostics;
};

/// Reads the bytes of a .kfx.json file.
KAKERA_API Loaded load(std::string_view bytes);

} // namespace kakera
