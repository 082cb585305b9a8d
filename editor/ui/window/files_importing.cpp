#include "ui/window/files.hpp"

#include "document/edits.hpp"
#include "document/templates.hpp"
#include "platform/path_lookup.hpp"

#include <QFileDialog>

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

} // namespace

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

} // namespace kakera::ui
