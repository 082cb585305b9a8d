#pragma once

#include <kakera/frame.hpp>

#include <QImage>
#include <QVariant>

#include <functional>
#include <map>

// A list of draw commands, and the one class that knows how Qt3D runs them.
namespace kakera::render {

enum class Target {
  Shadows,       ///< The sun sees the depth of solid things here, and the colour that the others let through.
  DraftShadows,  ///< It is smaller. Resizing a target costs frames, so drafts have their own.
  Solids,        ///< It holds the depths and normals of what is solid.
  RawOcclusion,  ///< It holds ambient occlusion, at half the size.
  Occlusion,     ///< It holds the same, blurred.
  NearestGlass,  ///< It holds the depths and normals of refracting glass.
  Behind,        ///< It holds the linear light that this glass refracts.
  LowResolution, ///< It holds the low-resolution world of pixel art.
  Multisampled,  ///< It holds the picture, with four samples a pixel.
  Result,        ///< This picture is returned. A draft is drawn straight into it.
};

/// What a target holds, for a later command to read.
struct Attachment {
  Target target;
  bool depth = false;
};

/// Pixels to upload, rows from the top, with straight alpha. They are linear light if they are Format_RGBA32FPx4.
struct Picture {
  std::uint64_t id = 0; ///< It stays the same for as long as the pixels are.
  std::function<QImage()> pixels;
  Wrap wrap = Wrap::Clamp;
  bool crisp = false;
};

enum class Faces { Both, Front, Back };

enum class Blending {
  Replace,
  Over,   ///< Shaders give premultiplied colours.
  Filter, ///< The colour multiplies what is there, and the alpha covers it.
};

using Uniforms = std::vector<std::pair<const char*, QVariant>>;

struct Command {
  Target target = Target::Result;
  bool clear_depth = false; ///< Each target is also cleared before its first command.
  bool clear_all = false;   ///< It clears the colour too, for a target that is used again.
  /// This names a fragment shader in resources/shaders, and then the words to define, with spaces between. The name up
  /// to any underscore names the vertex shader, and without one the command covers its target.
  QByteArray shader;
  Blending blending = Blending::Over;
  bool depth_test = false;
  bool depth_write = false;
  Faces faces = Faces::Both;

  const Mesh* mesh = nullptr;
  std::uint64_t mesh_id = 0;
  QByteArray vertices; ///< When it is not empty, it replaces the mesh's.
  std::span<const IndexRange> ranges;
  int instances = 1;

  Uniforms uniforms;
  std::vector<std::pair<const char*, Picture>> pictures;
  std::vector<std::pair<const char*, Attachment>> attachments;
};

/// A piece takes seven texels of the sampler "pieces": its pose, the pose to light it by, and its tint.
struct PieceData {
  Affine pose, solid_pose;
  Color tint;
};
inline constexpr int pieces_per_row = 256;

struct Commands {
  QSize size;
  std::map<Target, QSize> other_sizes; ///< A target that is not listed has the picture's size.
  std::vector<PieceData> pieces;
  Uniforms uniforms; ///< Every command gets these.
  std::vector<Command> list;
};

template <class T>
QByteArray bytes_of(std::span<T> values) {
  return {reinterpret_cast<const char*>(values.data()), static_cast<qsizetype>(values.size_bytes())};
}

class Device {
public:
  /// Throws Error where there is no usable OpenGL.
  Device();
  ~Device();

  /// Returns a picture with premultiplied alpha.
  QImage run(const Commands& commands);

private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

} // namespace kakera::render
