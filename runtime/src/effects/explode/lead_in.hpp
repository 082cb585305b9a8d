#pragma once

#include "effects/explode/breakable.hpp"

namespace kakera {

/// Draws a whole model as its shards in place, while its surface changes and its cracks glow before the break.
class LeadIn {
public:
  /// How long before the effect's start it begins. It is 0 when there is nothing to show.
  static double seconds(const ExplodeSettings& settings);

  /// It keeps the reference to `model`.
  LeadIn(const Breakable& model, BuildContext& context);

  /// `left` is the seconds until the effect's start.
  void paint(FrameBuilder& builder, const Copy& copy, double left) const;

private:
  struct Painters {
    ShardPainter changed; ///< It draws the look that the model breaks in, and the glow of the cracks.
    ShardPainter own;     ///< It draws the model's own materials over that, until they have faded.
    ShardPainter edge;    ///< It draws the light where the one turns to the other.
  };

  /// How far something that spreads from the impact has taken a shard, from 0 to 1.
  float reached(std::uint32_t shard, float spread) const;

  const Breakable& model_;
  std::vector<float> distances_; ///< Each shard's is from the impact, and 1 for the farthest.
  std::vector<SectionLook> changed_looks_, own_looks_, edge_looks_;
  std::vector<Painters> painters_; ///< Each copy has its own.
};

} // namespace kakera
