#pragma once

#include "playback/actor.hpp"
#include "playback/visuals/settings.hpp"

namespace kakera {

/// Where a sheet is. Its own space is in sheet heights about its centre, with y up and z toward the viewer.
struct SheetFrame {
  mat4x3 matrix{1};
  float aspect = 1;
  Layer layer = Layer::World;
  float eye_distance = 0; ///< It means what Draw::eye_distance does.

  /// Gives the pose of a square of side 1 about the origin.
  mat4x3 stretched() const { return {matrix[0] * aspect, matrix[1], matrix[2], matrix[3]}; }
};

/// Converts from fractions of a picture to a sheet's own space.
inline vec2 on_sheet(vec2 fraction, float aspect) { return {(fraction.x - 0.5F) * aspect, 0.5F - fraction.y}; }

/// A picture in the world or on the HUD, or the whole screen.
class SheetVisual : public Visual {
public:
  SheetVisual(const Node& node, const Actor& actor, BuildContext& context);

  float size(const Copy& /*copy*/) const override { return settings_.size; }
  void place(Copy& copy, const TickInputs& inputs) const override;
  std::optional<vec2> pixel(const FrameBuilder& builder) const override;
  void draw(FrameBuilder& builder, std::span<const Copy> copies) const override;

  bool is_screen() const { return screen_; }
  bool is_crisp() const { return settings_.crisp; }
  SheetFrame frame(const FrameBuilder& builder, const Copy& copy) const;
  /// Adds a draw of the sheet's picture, as the copy has scrolled it.
  Draw& add_picture(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy, const SharedMesh& mesh) const;

private:
  const Actor& actor_;
  bool screen_;
  SheetSettings settings_;
  std::optional<std::uint32_t> anchor_;
  const SharedMesh& grid_;
  std::size_t buffers_;
};

/// The actor must be a sheet or the screen.
inline const SheetVisual& sheet_of(const Actor& actor) { return static_cast<const SheetVisual&>(*actor.visual); }

} // namespace kakera
