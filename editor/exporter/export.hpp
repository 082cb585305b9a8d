#pragma once

#include "bake/baker.hpp"
#include "stage/shot.hpp"

#include <QImage>

namespace kakera::exporter {

enum class Format { Preset, Glb, Png, Gif, Mp4 };

/// By the path's ending. Throws Error, with the endings that there are.
Format format_of(const std::filesystem::path& path);

struct Settings {
  QSize size;            ///< Of one frame. Invalid picks one that suits the format.
  int frame_rate = 0;    ///< 0 picks one that suits the format.
  int directions = 1;    ///< For PNG: the main actor is shown turned that many ways.
  bool sequence = false; ///< For PNG: a numbered file for each frame, not one sheet.
};

struct Job {
  const document::Scene& scene;
  std::filesystem::path source; ///< Names the scene in messages.
  std::filesystem::path path;
  Settings settings;
  bake::Baker& baker;
  std::function<QImage(const stage::Shot&)> render; ///< Only called for pictures and films.
  Task task;
};

/// Bakes in full and writes the file, and any that belong beside it. Returns the warnings.
/// Throws Error or Cancelled; files that were there are then left whole.
std::vector<Diagnostic> export_scene(const Job& job);

/// With true alpha, in which light that was only added also counts as cover.
QImage with_light_as_cover(const QImage& premultiplied);
/// The same as a PNG.
std::string png_bytes(const QImage& premultiplied);

} // namespace kakera::exporter
