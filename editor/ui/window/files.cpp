#include "ui/window/files.hpp"

#include "document/edits.hpp"
#include "document/scene_probe.hpp"
#include "document/templates.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/path_lookup.hpp"
#include "workspace/sounds.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QUndoStack>

namespace kakera::ui {
namespace {

namespace fs = std::filesystem;
using document::Scene;

constexpr const char* model_patterns = "*.gltf *.glb *.fbx *.obj *.dae *.stl *.ply";
constexpr const char* sound_patterns = "*.wav *.ogg *.flac *.mp3";
constexpr const char* image_patterns = "*.png *.jpg *.jpeg *.webp *.tga *.bmp *.hdr";

stage::MotionChange use_files(Scene& scene, const std::vector<fs::path>& files, importer::Library& library,
                              const Task& task, stage::Scaling scaling) {
  if (importer::is_model_file(files[0])) {
    return stage::use_model(scene, files[0], library, task, scaling);
  }
  stage::use_image(scene, files[0], library);
  if (Node& actor = *document::find(scene, *stage::image_subject(scene));
      actor.kind == kinds::screen && files.size() > 1) {
    library.image(files[1]);
    set(actor, &document::ScreenStandIn::next_image, document::asset_value(files[1]));
  }
  return {};
}

/// Names what a field of that role takes, unless the file is one.
QString wanted_instead(Role role, const fs::path& file) {
  if (role == Role::Model && !importer::is_model_file(file)) {
    return Files::tr("a model");
  }
  if (role == Role::Image && !importer::is_image_file(file) && importer::ending_of(file) != ".hdr") {
    return Files::tr("a picture");
  }
  if (role == Role::Sound && !importer::is_sound_file(file)) {
    return Files::tr("a sound");
  }
  return role == Role::Folder && !PathLookup::is_folder(file) ? Files::tr("a folder") : QString();
}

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

enum class Answer { Proceed, SaveAs, Cancel };

/// Asks before a save that loses something. Enter and Escape both lose nothing.
Answer ask_before_saving(QWidget& window, const QString& loss, const QString& proceed) {
  QMessageBox box(QMessageBox::NoIcon, Files::tr("Save"), loss, QMessageBox::Cancel, &window);
  box.setTextFormat(Qt::PlainText);
  const QPushButton* destructive = box.addButton(proceed, QMessageBox::DestructiveRole);
  QPushButton* save_as = box.addButton(Files::tr("Save As…"), QMessageBox::AcceptRole);
  box.setDefaultButton(save_as);
  box.exec();
  if (box.clickedButton() == destructive) {
    return Answer::Proceed;
  }
  return box.clickedButton() == save_as ? Answer::SaveAs : Answer::Cancel;
}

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

void Files::prepare(Scene scene, const std::function<void(Scene&, const Task&)>& change,
                    const std::function<void()>& finish) {
  import_.start(tr("Importing"),
                [this, scene = std::move(scene), change, finish](const Task& task) -> workspace::Job::Finish {
                  Scene trial = scene;
                  change(trial, task);
                  return [this, finish] { attempt(finish); };
                });
}

void Files::bring_in(const std::vector<fs::path>& files) {
  const bool is_model = importer::is_model_file(files[0]);
  const auto has_place = [this, is_model] {
    return (is_model ? stage::model_subject : stage::image_subject)(workspace_.scene()).has_value();
  };
  const auto read = [files, is_model, &library = workspace_.library()](Scene& scene, const Task& task) {
    if (is_model && stage::model_subject(scene)) {
      stage::use_model(scene, files[0], library, task);
    } else if (is_model) {
      library.model(files[0], {}, task);
    } else {
      library.image(files[0]);
    }
  };
  prepare(workspace_.scene(), read, [this, files, is_model, has_place] {
    if (has_place()) {
      replace_subject(workspace_.scene(), files, stage::Scaling::Automatic);
    } else if (storage_.path().empty() && !storage_.modified()) {
      replace_subject(document::open_template(is_model ? "glass-explode" : "screen-shatter"), files,
                      stage::Scaling::Automatic);
    } else {
      add_actor(files[0]);
    }
  });
}

void Files::add_actor(const fs::path& file) {
  const bool is_model = importer::is_model_file(file);
  const QString name = workspace::name_of(file);
  const bool added = workspace_.edit_and_select(tr("Add %1").arg(literal(name)), [&](Scene& scene) {
    Address address = document::add_new(scene, {}, is_model ? kinds::model : kinds::sprite);
    Node& actor = *document::find(scene, address);
    if (is_model) {
      set(actor, &document::ModelFile::model, document::asset_value(file));
      stage::list_materials(actor, *workspace_.library().model(file));
    } else {
      set(actor, &SpriteSettings::image, document::asset_value(file));
    }
    return address;
  });
  if (added) {
    banners_.post("drop",
                  tr("Nothing in this scene can be replaced by \"%1\", so it was added as a new actor.").arg(name));
  }
}

void Files::replace_subject(Scene base, const std::vector<fs::path>& files, stage::Scaling scaling) {
  const bool untouched = storage_.path().empty() && !storage_.modified();
  Scene changed = base;
  const stage::MotionChange motion = use_files(changed, files, workspace_.library(), {}, scaling);
  const QString name = workspace::name_of(files[0]);
  const QString label = tr("Use %1").arg(literal(name));
  if (untouched) {
    workspace_.edit_and_select(
        label, [&](Scene& scene) { return document::main_effect(scene = changed).value_or(Address()); });
    storage_.treat_as_new(name);
  } else {
    workspace_.edit(label, [&](Scene& scene) { scene = changed; });
  }
  if (motion.unreal_gravity) {
    const auto again = [this, before = std::move(base), files](stage::Scaling other) {
      return [this, before, files, other] { attempt([&] { replace_subject(before, files, other); }); };
    };
    banners_.post("drop", to_qt(motion.message),
                  {{tr("Keep Real Gravity"), again(stage::Scaling::RealGravity)},
                   {tr("Resize the Model"), again(stage::Scaling::ResizeModel)}});
  }
  Q_EMIT subject_changed(motion.unreal_gravity ? QString() : to_qt(motion.message));
  workspace_.playback().seek(0);
  workspace_.playback().set_playing(true);
}

void Files::ask_to_open() {
  const QString filter =
      tr("Scenes, presets, models and pictures (*.kscene *.kscene*.bak *.kfx.json %1 %2);;All files (*)")
          .arg(model_patterns, image_patterns);
  std::vector<fs::path> files;
  std::ranges::transform(QFileDialog::getOpenFileNames(&window_, tr("Open"), start_folder(), filter),
                         std::back_inserter(files), to_path);
  if (!files.empty()) {
    open(files);
  }
}

void Files::choose_file(const Address& address, const Parameter& parameter) {
  const QString filter = parameter.role == Role::Model   ? tr("Models (%1)").arg(model_patterns)
                         : parameter.role == Role::Sound ? tr("Sounds (%1)").arg(sound_patterns)
                                                         : tr("Pictures (%1)").arg(image_patterns);
  const fs::path file =
      to_path(parameter.role == Role::Folder
                  ? QFileDialog::getExistingDirectory(&window_, parameter.presentation->label, start_folder())
                  : QFileDialog::getOpenFileName(&window_, parameter.presentation->label, start_folder(), filter));
  if (!file.empty()) {
    use_file(address, parameter, file);
  }
}

void Files::use_file(const Address& address, const Parameter& parameter, const fs::path& file) {
  const Node* node = document::find(workspace_.scene(), address);
  if (node == nullptr || !document::declares(*node, parameter)) {
    return;
  }
  if (const QString wanted = wanted_instead(parameter.role, file); !wanted.isEmpty()) {
    return banners_.post("file", tr("%1 takes %2, and \"%3\" is not one.")
                                     .arg(parameter.presentation->label, wanted, path_text(file.filename())));
  }
  const bool is_model = parameter.role == Role::Model;
  std::error_code unknown;
  const bool relinks =
      !node->text(parameter.name).empty() && !fs::exists(document::asset_file(node->text(parameter.name)), unknown);
  if (is_model && !relinks && node->kind == kinds::model && stage::model_subject(workspace_.scene()) == address) {
    return bring_in({file});
  }
  const auto change = [address, &parameter, file, relinks, &library = workspace_.library()](Scene& scene,
                                                                                            const Task& task) {
    document::set_value(scene, address, parameter, document::asset_value(file));
    Node& changed = *document::find(scene, address);
    if (parameter.role == Role::Image) {
      library.image(file);
    } else if (parameter.role == Role::Sound) {
      library.sound(file);
    } else if (parameter.role == Role::Model) {
      const auto model = library.model(file, settings_of<document::ImportSettings>(changed), task);
      if (changed.kind == kinds::model && !relinks) {
        stage::list_materials(changed, *model);
        set(changed, &ModelSettings::clip, "");
      }
    }
  };
  prepare(workspace_.scene(), change, [this, change, &parameter] {
    workspace_.edit(tr("Change %1").arg(parameter.presentation->label), [&](Scene& scene) { change(scene, {}); });
  });
}

void Files::offer_relink() {
  for (const Diagnostic& problem : workspace_.baked().problems) {
    const document::Field field = document::locate(workspace_.scene(), problem.pointer);
    const Parameter* parameter =
        document::kind_of(*document::find(workspace_.scene(), field.address)).find(field.parameter);
    if (parameter != nullptr && document::is_asset(parameter->role)) {
      if (std::exchange(offered_, problem.message) != problem.message) {
        banners_.post("relink", to_qt(problem.message),
                      {{tr("Locate…"), [this, field, parameter] { choose_file(field.address, *parameter); }}});
      }
      return;
    }
  }
  offered_.clear();
  banners_.withdraw("relink");
}

fs::path Files::ask_where_to_write(const QString& title, const QString& name, const QStringList& filters) {
  QFileDialog dialog(&window_, title, start_folder());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  const auto take_ending = [&dialog](const QString& filter) {
    dialog.setDefaultSuffix(filter.section("*.", 1).chopped(1));
  };
  connect(&dialog, &QFileDialog::filterSelected, take_ending);
  take_ending(filters[0]);
  dialog.selectFile(QString(name).replace('.', '-'));
  return dialog.exec() == QDialog::Accepted ? to_path(dialog.selectedFiles()[0]) : fs::path();
}

void Files::report_read_only(const QString& message) {
  banners_.post("locked", message.arg(path_text(storage_.path().filename())),
                {{tr("Save As…"), [this] { save_as(); }}});
}

bool Files::save_to(const fs::path& path, bool may_replace) {
  std::error_code absent;
  const bool own_file = fs::equivalent(path, storage_.path(), absent);
  if (own_file && is_read_only(path)) {
    report_read_only(tr("Nothing was saved, because \"%1\" is read-only. Check it out or unlock it, or save a copy."));
    return false;
  }
  const QString name = path_text(path.filename());
  const bool has_comments = document::holds_comments(path);
  Answer answer = Answer::Proceed;
  if (own_file && storage_.differs_on_disk()) {
    const QString loss = has_comments ? tr("those changes and the file's comments") : tr("those changes");
    answer = ask_before_saving(
        window_, tr("\"%1\" has changed on disk since your work on it began. Saving loses %2.").arg(name, loss),
        tr("Overwrite"));
  } else if (own_file && has_comments) {
    answer = ask_before_saving(window_, tr("\"%1\" holds hand-written comments. Saving removes them.").arg(name),
                               tr("Remove Comments"));
  } else if (!own_file && !may_replace && fs::exists(path, absent)) {
    answer = ask_before_saving(window_, tr("\"%1\" exists already. Saving replaces it.").arg(name), tr("Overwrite"));
  }
  if (answer != Answer::Proceed) {
    return answer == Answer::SaveAs && save_as();
  }
  if (!attempt([&] { storage_.save(path); })) {
    return false;
  }
  banners_.withdraw("disk");
  banners_.withdraw("locked");
  remember(path);
  Q_EMIT saved();
  return true;
}

bool Files::save() { return storage_.path().empty() ? save_as() : save_to(storage_.path(), true); }

bool Files::save_as() {
  fs::path path = ask_where_to_write(tr("Save As"), storage_.name(), {tr("Kakera scene (*.kscene)")});
  if (path.empty()) {
    return false;
  }
  // The dialog has asked about replacing only the name as it was typed.
  const bool as_typed = importer::ending_of(path) == ".kscene";
  return save_to(as_typed ? path : path += ".kscene", as_typed);
}

bool Files::may_leave() {
  if (!storage_.modified()) {
    return true;
  }
  QMessageBox box(QMessageBox::NoIcon, tr("Unsaved Work"), tr("Save the changes to \"%1\"?").arg(storage_.name()),
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::Save);
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void Files::offer_recovery() {
  const auto orphans = workspace::find_orphans(autosave_folder_);
  if (orphans.empty()) {
    return;
  }
  const workspace::Orphan& orphan = orphans[0];
  const auto recover = [this, orphan] {
    if (may_leave()) {
      attempt([&] { storage_.recover(orphan); });
    }
    offer_recovery();
  };
  const auto discard = [this, orphan] {
    workspace::discard(orphan);
    offer_recovery();
  };
  banners_.post("recovery",
                tr("Kakera stopped with unsaved work on \"%1\", from %2.")
                    .arg(workspace::name_of(orphan.origin), QLocale().toString(orphan.time, QLocale::ShortFormat)),
                {{tr("Recover"), recover}, {tr("Discard"), discard}});
}

} // namespace kakera::ui
