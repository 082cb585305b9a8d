#pragma once

#include "playback/actor.hpp"
#include "playback/materials.hpp"
#include "playback/visuals/settings.hpp"

namespace kakera {

/// An intact model. Its draws have no mesh, since the game draws its own.
class ModelVisual : public Visual {
public:
  ModelVisual(const Node& node, const Actor& actor, std::vector<Material> materials, BuildContext& context);

  float size(const Copy& /*copy*/) const override { return assets_.size; }
  double clip_time(const Copy& copy) const override;
  void draw(FrameBuilder& builder, std::span<const Copy> copies) const override;

private:
  ModelSettings settings_;
  const Actor& actor_;
  const ActorAssets& assets_;
  std::vector<Material> materials_;
  std::size_t buffers_;
};

} // namespace kakera
