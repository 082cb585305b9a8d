#include "ui/window/exports.hpp"

#include "exporter/directions.hpp"
#include "exporter/thumbnail.hpp"
#include "platform/error.hpp"
#include "ui/inspector/editors.hpp"
#include "ui/window/export_dialog.hpp"
#include "workspace/preview.hpp"

#include <QInputDialog>
#include <QRegularExpression>
#include <QSettings>

#include <future>

namespace kakera::ui {
namespace {

/// The renderer lives on the UI thread. Waiting for it ends at a cancel, or closing the editor would deadlock.
QImage render_on_ui_thread(QObject* owner, const Exports::Render& render, const stage::FramePacket& packet,
                           const Task& task) {
  struct Request {
    std::mutex mutex;
    std::packaged_task<QImage()> work;
  };
  const auto request = std::make_shared<Request>();
  request->work = std::packaged_task<QImage()>([&] { return render(packet); });
  std::future<QImage> image = request->work.get_future();
  QMetaObject::invokeMethod(
      owner,
      [request] {
        if (const std::lock_guard lock(request->mutex); request->work.valid()) {
          request->work();
        }
      },
      Qt::QueuedConnection);
  while (image.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (task.stop.stop_requested()) {
      const std::lock_guard lock(request->mutex);
      request->work = {};
      throw Cancelled();
    }
  }
  return image.get();
}

/// A scene's preset has one place in its game, so that place is kept from one run of the editor to the next.
void remember_preset(const std::filesystem::path& scene, const std::filesystem::path& preset) {
  QVariantMap presets = QSettings().value("presets").toMap();
  presets[path_text(std::filesystem::absolute(scene))] = path_text(preset);
  QSettings().setValue("presets", presets);
}

/// Returns an empty path if the scene's preset has not been exported, or is no longer there.
std::filesystem::path remembered_preset(const std::filesystem::path& scene) {
  const QVariantMap presets = QSettings().value("presets").toMap();
  const std::filesystem::path preset = to_path(presets[path_text(std::filesystem::absolute(scene))].toString());
  std::error_code counts_as_missing;
  return std::filesystem::exists(preset, counts_as_missing) ? preset : std::filesystem::path();
}

} // namespace

Exports::Exports(QWidget& window, Workspace& workspace, Files& files, Banners& banners, Render render)
    : window_(window), workspace_(workspace), files_(files), banners_(banners), render_(std::move(render)) {
  connect(&job_, &workspace::Job::failed, this,
          [this](const QString& message) { banners_.post("export", tr("Nothing was exported. %1").arg(message)); });
  connect(&workspace, &Workspace::scene_replaced, this, [this] { last_path_.clear(); });
  connect(&files, &Files::saved, this, [this] {
    if (last_scene_.empty()) {
      last_scene_ = files_.storage().path();
    }
    if (on_save_) {
      repeat();
    }
  });
}

bool Exports::choose_settings(exporter::Format format) {
  if (format == exporter::Format::Preset || format == exporter::Format::Glb) {
    settings_ = {};
    return true;
  }
  const document::Scene& scene = workspace_.scene();
  std::vector<std::string> clips;
  if (const importer::Model* model = model_of(workspace_, scene.children[exporter::main_actor(scene)])) {
    std::ranges::transform(model->clips, std::back_inserter(clips), &importer::Clip::name);
  }
  const bool again = !last_path_.empty() && exporter::format_of(last_path_) == format;
  const auto chosen = ask_for_settings(window_, format, again ? settings_ : usual_settings(format, scene), clips);
  settings_ = chosen.value_or(settings_);
  return chosen.has_value();
}

void Exports::ask_and_export() {
  const auto path =
      files_.ask_where_to_write(tr("Export"), files_.storage().name(),
                                {tr("Preset for the runtime (*.kfx.json)"), tr("glTF with animated shards (*.glb)"),
                                 tr("Sprite sheet or sequence (*.png)"), tr("GIF (*.gif)"), tr("Video (*.mp4)")});
  try {
    if (!path.empty() && choose_settings(exporter::format_of(path))) {
      last_path_ = path;
      export_now();
    }
  } catch (const Error& error) {
    banners_.post("export", to_qt(error.what()));
  }
}

void Exports::run(const std::filesystem::path& path, const Work& work) {
  banners_.withdraw("export");
  job_.start(tr("Exporting"), [this, path, work, scene = workspace_.scene(), name = to_path(files_.storage().name()),
                               source = files_.storage().path(), settings = settings_](const Task& task) {
    workspace::Job::Finish finish;
    FileTransaction files;
    files.protect(source);
    workspace_.preview().use_baker(task, [&](bake::Baker& baker) {
      finish = work({scene, name, path, settings, baker,
                     [&](const stage::FramePacket& packet) { return render_on_ui_thread(this, render_, packet, task); },
                     task},
                    files);
    });
    task.check();
    files.commit();
    return finish;
  });
}

void Exports::repeat() {
  const std::filesystem::path& scene = files_.storage().path();
  // A scene that was saved under a new name must not replace the export of the one that it began as.
  if (!last_scene_.empty() && last_scene_ != scene) {
    last_path_.clear();
  }
  if (last_path_.empty() && !scene.empty()) {
    last_path_ = remembered_preset(scene);
    settings_ = {};
  }
  if (last_path_.empty()) {
    return ask_and_export();
  }
  export_now();
}

void Exports::export_now() {
  last_scene_ = files_.storage().path();
  if (!last_scene_.empty() && exporter::format_of(last_path_) == exporter::Format::Preset) {
    remember_preset(last_scene_, last_path_);
  }
  run(last_path_, [this](const exporter::Job& job, FileTransaction& files) {
    QStringList warnings;
    for (const Diagnostic& warning : exporter::export_scene(job, files)) {
      warnings << to_qt(warning.message);
    }
    return [this, warnings, message = tr("Exported %1.").arg(path_text(job.path))] {
      if (!warnings.isEmpty()) {
        banners_.post("export", message + " " + warnings.join(' '));
      }
      Q_EMIT exported(message);
    };
  });
}

void Exports::save_template(const std::filesystem::path& folder) {
  const QString title = QInputDialog::getText(&window_, tr("Save as Template"), tr("Its name in the gallery:"),
                                              QLineEdit::Normal, files_.storage().name())
                            .trimmed();
  if (title.isEmpty()) {
    return;
  }
  const QString stem = QString(title).replace(QRegularExpression("[^\\p{L}\\p{N}]+"), "-").left(60);
  std::error_code reported_by_the_write;
  std::filesystem::path path = folder / to_path(stem + ".kscene");
  for (int number = 2; std::filesystem::exists(path, reported_by_the_write); ++number) {
    path = folder / to_path(stem + QString("-%1.kscene").arg(number));
  }
  run(path, [this, title](const exporter::Job& job, FileTransaction& files) {
    document::Scene scene = job.scene;
    set(scene, &RootSettings::title, title.toStdString());
    exporter::write_thumbnail(job, files);
    files.write(job.path, document::scene_text(scene, job.path.parent_path()));
    return [this, message = tr("Saved the template %1.").arg(path_text(job.path))] {
      Q_EMIT templates_changed();
      Q_EMIT exported(message);
    };
  });
}

void Exports::remove_template(const std::filesystem::path& file) {
  try {
    FileTransaction files;
    const std::filesystem::path kept = files.back_up(file);
    files.remove(file);
    files.commit();
    Q_EMIT templates_changed();
    Q_EMIT exported(tr("The template is kept as %1.").arg(path_text(kept)));
  } catch (const Error& error) {
    banners_.post("export", to_qt(error.what()));
  }
}

} // namespace kakera::ui
