#include "ui/window/files.hpp"

#include "platform/error.hpp"
#include "platform/files.hpp"
#include "workspace/sounds.hpp"

#include <QDir>
#include <QSettings>
#include <QUndoStack>

namespace kakera::ui {
namespace {

namespace fs = std::filesystem;
using document::Scene;

/// The first step in the history of a scene that was dropped. Undoing it goes back to the scene that it replaced.
class OpenStep : public QObject, public QUndoCommand {
public:
  OpenStep(const QString& label, Workspace& workspace, std::function<void()> go_back)
      : QUndoCommand(label), workspace_(workspace), go_back_(std::move(go_back)) {
    // Going back ends this history, so after an edit one undo too many would lose the steps to redo.
    connect(&workspace, &Workspace::scene_changed, this, [this] { setObsolete(true); });
  }

  /// This is deferred, since going back deletes the step.
  void undo() override { QTimer::singleShot(0, &workspace_, go_back_); }

private:
  Workspace& workspace_;
  std::function<void()> go_back_;
};

} // namespace

Files::Files(QWidget& window, Workspace& workspace, Banners& banners, const fs::path& data_folder)
    : window_(window), workspace_(workspace), banners_(banners), autosave_folder_(data_folder / "autosave"),
      storage_(workspace, autosave_folder_) {
  connect(&storage_, &workspace::Storage::failed, this,
          [this](const QString& message) { banners_.post("autosave", message); });
  connect(&import_, &workspace::Job::failed, this, [this](const QString& message) { banners_.post("file", message); });
  connect(&storage_, &workspace::Storage::changed_on_disk, this, [this] {
    banners_.post("disk", tr("This scene's file has changed on disk. Loading that version can be undone."),
                  {{tr("Load Theirs"), [this] { attempt([this] { storage_.reload(); }); }}, {tr("Keep Mine"), [] {}}});
  });
  connect(&workspace, &Workspace::scene_replaced, this, [this] {
    offered_.clear();
    for (const char* topic : {"disk", "file", "locked", "refusal", "relink"}) {
      banners_.withdraw(topic);
    }
  });
  // Its remedies start from the scene as it was before the drop, and so would lose a later edit.
  connect(&workspace, &Workspace::scene_changed, this, [this] { banners_.withdraw("drop"); });
  connect(&workspace, &Workspace::baked_changed, this, &Files::offer_relink);
}

bool Files::attempt(const std::function<void()>& work) {
  try {
    work();
    banners_.withdraw("file");
    return true;
  } catch (const Error& error) {
    banners_.post("file", to_qt(error.what()));
    return false;
  }
}

QStringList Files::recent_files() { return QSettings().value("recent").toStringList(); }

void Files::remember(const fs::path& path) {
  QStringList recent = recent_files();
  recent.removeAll(path_text(fs::absolute(path)));
  recent.prepend(path_text(fs::absolute(path)));
  QSettings().setValue("recent", recent.mid(0, 10));
  Q_EMIT recent_files_changed();
}

QString Files::start_folder() const {
  return storage_.path().empty() ? QSettings().value("folder", QDir::currentPath()).toString()
                                 : path_text(storage_.path().parent_path());
}

void Files::open(const std::vector<fs::path>& files) {
  QSettings().setValue("folder", path_text(fs::absolute(files[0]).parent_path()));
  if (importer::ending_of(files[0]) == ".hdr") {
    attempt([&] {
      workspace_.edit(tr("Use %1 as the Sky").arg(literal(workspace::name_of(files[0]))), [&](Scene& scene) {
        set(*std::ranges::find(scene.children, kinds::stage, &Node::kind), &document::StageSettings::environment,
            document::asset_value(files[0]));
      });
    });
    return;
  }
  if (importer::is_sound_file(files[0])) {
    return workspace::add_sounds(workspace_, {workspace_.selection(), {}, workspace_.playback().time()}, files);
  }
  if (importer::is_model_file(files[0]) || importer::is_image_file(files[0])) {
    return bring_in(files);
  }
  attempt([&] {
    if (const std::string ending = importer::ending_of(files[0]);
        ending != ".kscene" && ending != ".json" && ending != ".bak") {
      throw Error(files[0].string() +
                  ": Kakera does not open this kind of file. It opens scenes, presets, models (glTF, GLB, "
                  "FBX, OBJ, Collada, STL, PLY), pictures (PNG, JPEG, WebP) and sounds (WAV, Ogg, FLAC, MP3).");
    }
    // Read once beforehand, so that a bad file is refused before the designer is asked to give up their work.
    document::open_scene(files[0]);
    if (may_leave()) {
      import_.cancel();
      storage_.open(files[0]);
      remember(files[0]);
      if (is_read_only(storage_.path())) {
        report_read_only(tr("\"%1\" is read-only. To save changes, check it out or unlock it, or save a copy."));
      }
      workspace_.playback().set_playing(true);
    }
  });
}

void Files::open_dropped(const std::vector<fs::path>& files) {
  const Scene before = workspace_.scene();
  const fs::path path = storage_.path();
  const QString name = storage_.name();
  const auto go_back = [this, before, path, name] {
    attempt([&] {
      if (path.empty()) {
        storage_.start(before, name);
      } else {
        storage_.open(path);
        workspace_.edit(tr("Restore Unsaved Changes"), [&](Scene& scene) { scene = before; });
      }
    });
  };
  bool replaced = false;
  const auto watch = connect(&workspace_, &Workspace::scene_replaced, this, [&replaced] { replaced = true; });
  open(files);
  disconnect(watch);
  if (replaced) {
    workspace_.history().push(new OpenStep(tr("Open %1").arg(literal(storage_.name())), workspace_, go_back));
    banners_.post("drop", tr("\"%1\" is open in place of \"%2\".").arg(storage_.name(), name),
                  {{tr("Go Back"), go_back}});
  }
}

void Files::open_template(const fs::path& file) {
  attempt([&] {
    Scene scene = document::open_scene(file).scene;
    if (may_leave()) {
      import_.cancel();
      storage_.start(std::move(scene), workspace::name_of(file));
      workspace_.playback().set_playing(true);
    }
  });
}

void Files::start_empty() {
  if (may_leave()) {
    import_.cancel();
    storage_.start(document::empty_scene(), tr("untitled"));
  }
}

} // namespace kakera::ui
