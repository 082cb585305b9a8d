#pragma once

#include "effects/shatter/piece_motion.hpp"
#include "playback/visuals/sheet.hpp"

namespace kakera {

/// Draws a shattering picture: its glass, edges, glints and cracks, the flash and the colour behind.
class ShatterPainter {
public:
  /// It keeps all four references.
  ShatterPainter(const ShatterSettings& settings, const Prisms& prisms, const ShatterMotion& motion, const Actor& actor,
                 BuildContext& context);

  /// `seconds` count from the impact.
  void paint(FrameBuilder& builder, const Copy& copy, float seconds) const;

private:
  SheetFrame shaken(SheetFrame frame, float seconds) const;
  /// Returns null for a colour too faint to draw.
  Draw* fill(FrameBuilder& builder, const SheetFrame& frame, std::size_t which, Color color) const;
  /// Keeps a draw of one colour to where a sheet's picture is not clear.
  void mask(Draw& draw) const;
  float displacement_at(vec2 place, const SheetFrame& frame, const Copy& copy) const;
  bool pose_pieces(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy, float seconds) const;
  bool out_of_sight(vec3 center, float radius, float aspect, float eye) const;
  std::span<const Vertex> displace(std::span<Vertex> vertices, const Mesh& flat, const SheetFrame& frame,
                                   const Copy& copy) const;
  void draw_glass(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy, bool loose) const;
  void draw_cracks(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy, float seconds) const;
  std::uint32_t grow_cracks(std::span<Vertex> vertices, const SheetFrame& frame, const Copy& copy, float front) const;

  const ShatterSettings& settings_;
  const Prisms& prisms_;
  const ShatterMotion& motion_;
  const Actor& actor_;
  const SharedMesh& quad_;
  bool reduced_motion_;
  std::size_t glass_, glints_, cracks_, growing_, fills_;
};

} // namespace kakera
