#pragma once

#include "exporter/export.hpp"

// Sheets, sequences and films all get their frames here.
namespace kakera::exporter {

struct FrameFormat {
  QSize size;
  int rate = 0;
  bool transparent = false;
};

struct RenderedFrame {
  QImage image;  ///< Its alpha is premultiplied.
  int index = 0; ///< This counts on through all the animations of a sheet.
  int animation = 0;
  int count = 0; ///< This is the number of frames in its animation.
};
using FrameSink = std::function<void(const RenderedFrame&)>;

/// The frames that are taken of a scene.
struct FrameRange {
  double start = 0; ///< The first frame's time, in seconds.
  int count = 0;
};

/// The end is left out, so that a loop has no double frame. Throws Error for too many frames.
FrameRange frames_between(const Job& job, double start, double end, int rate);

/// Returns the size that the designer asked for, or else one of the stage's shape that is about `height` high.
QSize frame_size(const Job& job, int height);

/// Renders each frame of the range or, without one, of the whole effect.
void each_frame(const Job& job, const bake::Baked& baked, const FrameFormat& format, const FrameSink& take,
                std::optional<FrameRange> range = {});

/// The moments that one frame shows: its own time, after any earlier ones that blur it.
std::vector<double> moments_of(const Job& job, double time, int rate);

/// For boom.png and 7, this returns boom-0007.png in the same folder.
std::filesystem::path frame_file(const std::filesystem::path& path, int index);

/// Encodes the pixels as they are.
std::string encode_png(const QImage& image);

} // namespace kakera::exporter
