#pragma once

#include "bake/baker.hpp"
#include "platform/file_transaction.hpp"
#include "stage/frame_packet.hpp"

#include <QImage>

namespace kakera::exporter {

enum class Format { Preset, Glb, Png, Gif, Mp4 };

/// Goes by the path's ending. Throws Error, which lists the known endings.
Format format_of(const std::filesystem::path& path);

/// Browsers give a GIF's frame a tenth of a second when it asks for less than two hundredths.
inline constexpr int fastest_gif = 50;

/// What only a PNG export can be asked for.
struct SheetOptions {
  std::vector<std::string> clips; ///< The main model plays each of these on the spot, at one scale.
  bool all_clips = false;
  bool fit = false;  ///< The frame is fitted to the effect. With directions or clips it always is.
  bool trim = false; ///< Each frame loses its clear border.
  int padding = 0;   ///< This many clear pixels lie around each frame.
  int columns = 0;   ///< 0 gives each direction a row, or else makes the sheet about square.
  double start = 0;  ///< The time of the first frame, in seconds.
  std::optional<double> end;
  bool operator==(const SheetOptions&) const = default;
};

struct Settings {
  QSize size;            ///< This is one frame's size. An invalid one picks what suits the format.
  int frame_rate = 0;    ///< 0 picks what suits the format.
  int directions = 1;    ///< A PNG shows the main actor turned this many ways.
  bool sequence = false; ///< A PNG becomes a numbered file for each frame, instead of one sheet.
  int supersample = 1;   ///< Each frame is drawn this many times as wide and as high, and then reduced.
  float motion_blur = 0; ///< The shutter is open for this fraction of a frame's time.
  bool skinned = false;  ///< A GLB becomes one skinned mesh with a bone for each piece, instead of a node for each.
  SheetOptions sheet;
};

struct Job {
  const document::Scene& scene;
  std::filesystem::path source; ///< This names the scene in messages.
  std::filesystem::path path;
  Settings settings;
  bake::Baker& baker;
  std::function<QImage(const stage::FramePacket&)> render; ///< Only pictures and films call this.
  Task task;
};

/// Bakes in full, and adds the file and any that belong beside it to `files`, for the caller to commit. It protects
/// the scene's assets, and the caller protects the scene's own file. Returns the warnings. Throws Error or Cancelled.
std::vector<Diagnostic> export_scene(const Job& job, FileTransaction& files);

/// Protects every file that the scene names, and every file that its models read.
void protect_assets(FileTransaction& files, const document::Scene& scene, importer::Library& library,
                    const Task& task = {});

/// Converts to straight alpha. Additive light has no alpha of its own, so it gets enough to stay visible.
QImage additive_to_alpha(const QImage& premultiplied);
/// Converts likewise, and encodes the result.
std::string png_bytes(const QImage& premultiplied);

} // namespace kakera::exporter
