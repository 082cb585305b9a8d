#pragma once

#include "exporter/frames.hpp"

// Sheets and sequences decide here what they show.
namespace kakera::exporter {

/// One clip in one direction, or the effect as it is.
struct Animation {
  std::string name;
  bake::Baked baked;
  FrameRange frames;
};

/// What all the frames of a fitted sheet share.
struct SpriteScale {
  double pixels_per_metre = 0;
  QPointF pivot; ///< Where the main actor's origin starts, in pixels from an untrimmed frame's top left corner.
};

struct SpritePlan {
  FrameFormat format;
  std::vector<Animation> animations;
  std::optional<SpriteScale> scale; ///< It is empty when the frames show what the stage's camera does.
};

/// Bakes each animation that the job asks for, and frames them all alike. Throws Error.
SpritePlan plan_sprites(const Job& job, const bake::Baked& baked, std::vector<Diagnostic>& warnings);

/// Renders each animation in turn, and warns if the frame's edge cuts the effect.
void each_sprite_frame(const Job& job, const SpritePlan& plan, std::vector<Diagnostic>& warnings,
                       const FrameSink& take);

/// The smallest rectangle that holds every pixel that shows. It is empty for a clear picture.
QRect visible_area(const QImage& premultiplied);

} // namespace kakera::exporter
