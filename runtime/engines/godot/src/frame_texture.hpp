#pragma once

#include <kakera/frame.hpp>

#include <vector>

namespace kakera::godot {

/// All of a frame that changes from one to the next, as the texels of one float texture. The meshes therefore never
/// change, and instances share them. shaders/pieces.gdshaderinc reads it.
///
/// It begins with `header_texels` for each draw:
///   0     where its poses, solid poses, tints and mask begin; a mask of -1 shows every piece
///   1     where its stand-in vertices begin, or -1; the lowest and highest of them that are shown; its count of pieces
///   2     its UV offset; whether it has solid poses; whether it is on the HUD
///   3..6  the columns of its clip matrix, for OpenGL
///   7     its glow
/// A pose is three rows, a mask has a float for each piece, and a vertex is (position, piece), (normal, u),
/// (v, 0, 0, 0) and its colour.
class FrameTexture {
public:
  static constexpr std::size_t width = 256;
  static constexpr std::size_t header_texels = 8;

  /// Returns whether any texel differs from the last frame's.
  bool pack(std::span<const Draw> draws, const View& view);
  /// They fill whole rows, and never become fewer, so that the texture seldom has to be made anew.
  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(texels_)); }

private:
  using Texel = std::array<float, 4>;

  /// Which part of its mesh a draw showed, kept so that it is worked out only when the ranges change.
  struct Shown {
    std::uint64_t mesh_id = 0;
    std::size_t pieces = 0;
    std::vector<IndexRange> ranges;
    std::vector<float> mask; ///< It is empty when the ranges are a whole section.
    std::uint32_t lowest = 0, highest = 0;

    void update(const Draw& draw);
  };

  struct Placed {
    const void* source = nullptr;
    std::size_t size = 0;
    float start = 0;
  };

  void write(std::size_t start, std::span<const std::byte> bytes);
  float append(std::span<const std::byte> bytes);
  /// The sections of one mesh share their arrays, and these are stored once.
  template <class T>
  float place(std::span<const T> values);
  std::span<const std::byte> as_texels(std::span<const Vertex> vertices);

  std::vector<Texel> texels_, vertex_texels_;
  std::vector<Shown> shown_;
  std::vector<Placed> placed_;
  std::size_t end_ = 0;
  bool changed_ = false;
};

/// The index of the section that holds a draw's ranges.
std::size_t section_of(const Draw& draw);

} // namespace kakera::godot
