#pragma once

#include "exporter/export.hpp"
#include "ui/window/files.hpp"

namespace kakera::ui {

/// Runs exports in the background, and remembers the last one to repeat it.
class Exports : public QObject {
  Q_OBJECT

public:
  using Render = std::function<QImage(const stage::FramePacket&)>;
  Exports(QWidget& window, Workspace& workspace, Files& files, Banners& banners, Render render);

  workspace::Job& job() { return job_; }
  void ask_and_export();
  /// Asks where, if this scene has not been exported yet. A preset that an earlier run exported counts.
  void repeat();
  void set_on_save(bool on) { on_save_ = on; }
  void save_template(const std::filesystem::path& folder);
  /// Takes it out of the gallery, and keeps it as a backup.
  void remove_template(const std::filesystem::path& file);

Q_SIGNALS:
  void exported(const QString& message);
  void templates_changed();

private:
  bool choose_settings(exporter::Format format);
  void export_now();
  using Work = std::function<workspace::Job::Finish(const exporter::Job&, FileTransaction&)>;
  /// Does the work in the background, and then commits its files.
  void run(const std::filesystem::path& path, const Work& work);

  QWidget& window_;
  Workspace& workspace_;
  Files& files_;
  Banners& banners_;
  Render render_;
  std::filesystem::path last_path_;
  std::filesystem::path last_scene_; ///< This is the file of the scene that was exported there, once it has one.
  exporter::Settings settings_;
  bool on_save_ = false;
  workspace::Job job_;
};

} // namespace kakera::ui
