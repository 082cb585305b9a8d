#pragma once

#include "effects/figures.hpp"

namespace kakera {

/// Draws posed shards, section by section: the opaque first, and then glass from far to near.
class ShardPainter {
public:
  /// `materials` has one for each section. Keeps the reference to `rubble`.
  ShardPainter(const Rubble& rubble, std::vector<Material> materials, std::vector<Wrap> wraps, Workshop& workshop);

  /// To be filled before `paint`. A shard's number is negative when it is not drawn, 0 while it is still in place,
  /// and 1 once it is loose.
  Slate& slate(Canvas& canvas) const { return canvas.slates[slate_]; }
  void paint(Canvas& canvas, Layer layer, const Copy& look, bool lit_by_solid_poses) const;

private:
  std::span<IndexRange> collect(Canvas& canvas, std::size_t section, std::span<IndexRange> room, bool sorted) const;

  const Rubble& rubble_;
  std::vector<Material> materials_;
  std::vector<Wrap> wraps_;
  std::size_t slate_;
};

} // namespace kakera
