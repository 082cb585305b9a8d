#pragma once

#include "playback/actor.hpp"
#include "playback/visuals/settings.hpp"

namespace kakera {

/// Copies of a picture that face the camera.
class SpriteVisual : public Visual {
public:
  SpriteVisual(const Node& node, const Actor& actor, BuildContext& context);

  float size(const Copy& /*copy*/) const override { return settings_.size; }
  /// Turns the copy's own rotation to face the camera, with its right side along its heading.
  void face(Copy& copy, const Lens& lens) const override;
  /// The copies must face the camera already. Those of no scale are left out.
  void draw(FrameBuilder& builder, std::span<const Copy> copies) const override;

private:
  void set_flipbook_frame(std::span<Vertex> quad, const Copy& copy) const;

  SpriteSettings settings_;
  Material material_;
  float aspect_;
  vec2 inset_{0}; ///< This fraction of a flipbook's frame is left out at each edge, so that no neighbour shows.
  const SharedMesh& quads_;
  std::size_t buffers_;
};

} // namespace kakera
