#include "audio/mix.hpp"
#include "exporter/frames.hpp"
#include "exporter/outputs.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"

#include <QStandardPaths>

namespace kakera::exporter {
namespace {

std::vector<std::string> encoder_options(Format format) {
  if (format == Format::Gif) {
    return {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"};
  }
  // Players take an untagged HD film for BT.709, where ffmpeg would convert it as BT.601. The frames are sRGB.
  return {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,"
                 "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,"
                 "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"};
}

} // namespace

std::string film_bytes(const Job& job, const bake::Baked& baked, std::vector<Diagnostic>& warnings) {
  if (QStandardPaths::findExecutable("ffmpeg").isEmpty()) {
    throw Error(job.path.string() +
                ": GIF and MP4 need ffmpeg, which is not installed. On Debian: apt install ffmpeg.");
  }
  const Format format = format_of(job.path);
  const bool gif = format == Format::Gif;
  int rate = job.settings.frame_rate > 0 ? job.settings.frame_rate : (gif ? 25 : 30);
  if (gif && rate > fastest_gif) {
    rate = fastest_gif;
    warnings.push_back(
        {Severity::Warning, "", "Browsers slow down a GIF of more than 50 frames a second, so this one has 50."});
  }
  // ffmpeg only ever sees names of our own, in a folder of our own.
  const TemporaryFolder scratch;
  int frame_count = 0;
  each_frame(job, baked, {frame_size(job, gif ? 270 : 720), rate}, [&](const RenderedFrame& frame) {
    frame_count = frame.count;
    write_file(frame_file(scratch.path() / "frame", frame.index), png_bytes(frame.image));
  });

  job.task.report("Encoding", -1);
  const std::filesystem::path film = scratch.path() / (gif ? "film.gif" : "film.mp4");
  const std::string frames =
      QString::fromStdString(scratch.path().string()).replace('%', "%%").toStdString() + "/frame-%04d.png";
  std::vector<std::string> arguments{"-v", "error", "-framerate", std::to_string(rate), "-i", frames};
  stage::Player player(baked.playable);
  if (const auto sound = gif ? std::vector<float>() : audio::mix(player, 1.0 * frame_count / rate, job.task);
      !sound.empty()) {
    const std::filesystem::path track = scratch.path() / "sound.wav";
    write_file(track, importer::encode_wav(sound, 2, audio::mix_rate));
    arguments.insert(arguments.end(), {"-i", track.string(), "-b:a", "192k"});
  }
  std::ranges::copy(encoder_options(format), std::back_inserter(arguments));
  // Without -xerror, ffmpeg reports success after it has failed to write the end of its file.
  arguments.insert(arguments.end(), {"-xerror", film.string()});
  const Finished ffmpeg = run_program("ffmpeg", arguments, job.task, true);
  if (ffmpeg.status != 0) {
    throw Error(job.path.string() + ": ffmpeg could not make it. " + ffmpeg.output);
  }
  return read_file(film);
}

} // namespace kakera::exporter
