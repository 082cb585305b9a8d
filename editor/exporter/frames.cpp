#include "exporter/frames.hpp"

#include "exporter/accumulator.hpp"
#include "exporter/outputs.hpp"
#include "platform/error.hpp"
#include "stage/player.hpp"

#include <QBuffer>

namespace kakera::exporter {
namespace {

constexpr int most_frames = 10'000;
constexpr int blur_samples = 8;

QImage render_frame(const Job& job, stage::Player& player, const FrameFormat& format, double time) {
  if (job.settings.motion_blur <= 0 && job.settings.supersample == 1) {
    return job.render(player.packet_at(time));
  }
  Accumulator accumulator(format.size, format.transparent);
  for (const double moment : moments_of(job, time, format.rate)) {
    job.task.check();
    accumulator.add(job.render(player.packet_at(moment)));
  }
  return accumulator.average();
}

} // namespace

std::vector<double> moments_of(const Job& job, double time, int rate) {
  // The shutter closes at the frame's own time, so that the first frame shows nothing of what follows.
  const double shutter = job.settings.motion_blur;
  const int samples = shutter > 0 && time > 0 ? blur_samples : 1;
  std::vector<double> moments;
  for (int sample = samples - 1; sample >= 0; --sample) {
    moments.push_back(std::max(time - shutter * sample / samples / rate, 0.0));
  }
  return moments;
}

FrameRange frames_between(const Job& job, double start, double end, int rate) {
  if ((end - start) * rate > most_frames) {
    throw Error(job.path.string() +
                ": That would be more than 10,000 frames. Shorten the effect or lower the frame rate.");
  }
  return {start, std::max(static_cast<int>(std::ceil((end - start) * rate - 1e-6)), 1)};
}

QSize frame_size(const Job& job, int height) {
  const auto stage = settings_of<document::StageSettings>(document::stage_of(job.scene));
  height = stage.pixel_art ? stage.pixel_rows * std::max(height / stage.pixel_rows, 1) : height;
  const int width = std::clamp<int>(std::lround(height * stage.viewport.x / stage.viewport.y), 1, 4 * height);
  return job.settings.size.isValid() ? job.settings.size : QSize(width, height);
}

void each_frame(const Job& job, const bake::Baked& baked, const FrameFormat& format, const FrameSink& take,
                std::optional<FrameRange> range) {
  const auto [size, rate, transparent] = format;
  const QSize drawn = size * job.settings.supersample;
  stage::Player player(baked.playable,
                       {.viewport = plain(vec2(drawn.width(), drawn.height())), .transparent = transparent});
  const auto [start, count] = range ? *range : frames_between(job, 0, player.duration(), rate);
  for (int frame = 0; frame < count; ++frame) {
    job.task.report("Rendering frames", static_cast<double>(frame) / count);
    take({render_frame(job, player, format, start + static_cast<double>(frame) / rate), frame, 0, count});
  }
}

std::filesystem::path frame_file(const std::filesystem::path& path, int index) {
  return (path.parent_path() / path.stem()) += QString::asprintf("-%04d.png", index).toStdString();
}

QImage additive_to_alpha(const QImage& premultiplied) {
  QImage image = premultiplied.convertToFormat(QImage::Format_ARGB32_Premultiplied);
  bool opaque = true;
  for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / 4)) {
    pixel = qRgba(qRed(pixel), qGreen(pixel), qBlue(pixel),
                  std::max({qRed(pixel), qGreen(pixel), qBlue(pixel), qAlpha(pixel)}));
    opaque = opaque && qAlpha(pixel) == 255;
  }
  return image.convertToFormat(opaque ? QImage::Format_RGB32 : QImage::Format_ARGB32);
}

std::string encode_png(const QImage& image) {
  QBuffer buffer;
  if (!image.save(&buffer, "PNG", 60)) {
    throw Error("There is not enough memory for a picture of that size.");
  }
  return buffer.data().toStdString();
}

std::string png_bytes(const QImage& premultiplied) { return encode_png(additive_to_alpha(premultiplied)); }

} // namespace kakera::exporter
