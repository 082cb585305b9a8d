#pragma once

#include "effects/actor.hpp"

namespace kakera {

/// Where a sheet is. Its own space is in sheet heights about its centre, with y up and z toward the viewer.
struct SheetFrame {
  mat4x3 matrix{1};
  float aspect = 1;
  Layer layer = Layer::World;
  float eye_distance = 0; ///< As a draw has it.

  /// From a square of side 1 about the origin.
  mat4x3 stretched() const { return {matrix[0] * aspect, matrix[1], matrix[2], matrix[3]}; }
  /// A handle for a parameter that is a share of the picture, from its top left.
  Handle handle(std::string parameter) const;
};

/// From shares of a picture to a sheet's own space.
inline vec2 on_sheet(vec2 share, float aspect) { return {(share.x - 0.5F) * aspect, 0.5F - share.y}; }

/// A picture in the world or on the HUD, or the whole screen.
class Sheet : public Figure {
public:
  Sheet(const Node& node, const Actor& actor, Workshop& workshop);

  float size(const Copy& /*copy*/) const override { return settings_.size; }
  void place(Copy& copy, const Situation& situation) const override;
  std::optional<vec2> pixel(const Canvas& canvas) const override;
  void draw(Canvas& canvas, std::span<const Copy> copies) const override;

  bool is_screen() const { return screen_; }
  SheetFrame frame(const Canvas& canvas, const Copy& copy) const;
  /// Adds a draw of the sheet's picture, as the copy has scrolled it.
  Draw& add_picture(Canvas& canvas, const SheetFrame& frame, const Copy& copy, const SharedMesh& mesh) const;

private:
  const Actor& actor_;
  bool screen_;
  SheetSettings settings_;
  std::optional<std::uint32_t> anchor_;
  SharedMesh grid_;
  std::size_t slate_;
};

/// The actor must be a sheet or the screen.
inline const Sheet& sheet_of(const Actor& actor) { return static_cast<const Sheet&>(*actor.figure); }

} // namespace kakera
