#pragma once

#include <kakera/conventions.hpp>
#include <kakera/inputs.hpp>
#include <kakera/material.hpp>
#include <kakera/mesh.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace kakera {

/// Draws come in this order. Clear depth between layers, and draw the game's HUD between UnderHud and OverHud.
/// World draws are in metres. The others are in pixels: x right, y down, z toward the viewer.
enum class Layer { World, UnderHud, OverHud };

/// What it points to lives until its frame is drawn into again, and no longer than the instance.
struct Draw {
  std::uint32_t actor = 0; ///< Index in Preset::actors.
  Layer layer = Layer::World;
  /// On the HUD, above 0: perspective, from an eye this many pixels in front of the viewport's centre.
  float eye_distance = 0;
  bool depth_test = true;
  bool depth_write = true;

  /// Never changes. Null for an intact model, which the game draws itself, once for each pose.
  const Mesh* mesh = nullptr;
  std::uint64_t mesh_id = 0;          ///< Never reused in this process, so uploads can be cached by it.
  std::span<const Vertex> vertices;   ///< When not empty, this frame's stand-ins for the mesh's first vertices.
  std::span<const IndexRange> ranges; ///< The triangles to draw, in order.
  Material material;

  /// One for each piece. On the HUD they mirror, as y runs down; front faces are counter-clockwise as seen.
  std::span<const Affine> poses;
  /// When not empty, `poses` are flattened toward the camera. Light the pieces, and cast shadows, with these.
  std::span<const Affine> solid_poses;
  /// One for each piece, multiplying its colour and alpha. An opaque draw is not faded, so it ignores alpha.
  std::span<const Color> tints;

  Vec2 uv_offset; ///< Added to every UV.
  Wrap wrap = Wrap::Repeat;

  std::span<const Material> model_materials; ///< An intact model's, in its own order. Empty: as they are.
  std::string_view clip;                     ///< An intact model's animation; empty for none.
  std::span<const float> clip_times;         ///< Seconds into that clip, one for each pose.

  /// Light that all its surfaces give off besides their own. Add it to a lit one's emission, and an unlit one's colour.
  Color glow{0, 0, 0, 1};
};

/// One copy of an actor, as a camera draws it.
struct ActorState {
  std::uint32_t actor = 0;
  std::uint32_t copy = 0;
  bool visible = false;
  Pose pose;               ///< In the world: quantized, but without the shear of flattening.
  Vec2 screen;             ///< Pixels.
  float overlay_scale = 1; ///< In a flight, the HUD plane's distance over this copy's view depth.
};

/// The buffers that Instance::draw fills. Instance::make_frame makes one; keep one for each camera.
class KAKERA_API Frame {
public:
  Frame(Frame&&) noexcept;
  Frame& operator=(Frame&&) noexcept;
  ~Frame();

  std::span<const Draw> draws() const;
  std::span<const ActorState> actors() const;
  /// The box around all that it draws in the world layer, for culling, or none when it draws nothing there. An intact
  /// model that never breaks is taken to reach its longest side from its origin. The instance must still be alive.
  std::optional<Bounds> bounds() const;

  struct Buffers;
  const Buffers& buffers() const { return *buffers_; } ///< For Kakera itself. No part of it is promised.

private:
  friend class Instance;
  explicit Frame(std::unique_ptr<Buffers> buffers);
  std::unique_ptr<Buffers> buffers_;
};

/// The 4x4 matrix, by columns, from a draw's posed vertices to clip space: OpenGL's, unless the conventions differ.
/// The depth range is in metres, and applies to the world layer only. `farthest` may be infinite.
KAKERA_API std::array<float, 16> clip_matrix(const View& view, const Draw& draw, float nearest = 0.05F,
                                             float farthest = 1000, const Conventions& conventions = {});

} // namespace kakera
