#include "commands.hpp"
#include "document/asset_paths.hpp"
#include "document/edits.hpp"
#include "document/scene_probe.hpp"
#include "document/templates.hpp"
#include "exporter/export.hpp"
#include "output.hpp"
#include "platform/error.hpp"
#include "render/renderer.hpp"
#include "stage/player.hpp"
#include "stage/subject.hpp"

#include <QGuiApplication>

#include <algorithm>
#include <iostream>

namespace kakera::cli {
namespace {

namespace fs = std::filesystem;

/// Starts Qt and OpenGL only when a picture is first asked for.
class Painter {
public:
  QImage operator()(const stage::FramePacket& packet) {
    if (!application_) {
      render::prepare_graphics(false);
      application_.emplace(count_, arguments_.data());
      renderer_.emplace();
    }
    return renderer_->render(packet);
  }

private:
  int count_ = 1;
  std::string name_ = "kakera";
  std::array<char*, 2> arguments_{name_.data(), nullptr};
  std::optional<QGuiApplication> application_;
  std::optional<render::Renderer> renderer_;
};

/// Goes on past the files that are faulty, and returns their messages. A failed write ends the whole job.
template <class Files, class Work>
std::string for_each_file(const Files& files, const Work& work) {
  std::string errors;
  for (const auto& file : files) {
    try {
      work(file);
    } catch (const WriteError&) {
      throw;
    } catch (const Error& error) {
      errors += (errors.empty() ? "" : "\n") + std::string(error.what());
    }
  }
  return errors;
}

/// A preset's own pictures lie beside it.
void protect_textures(FileTransaction& files, const Preset& preset, const fs::path& preset_file) {
  for (const TextureSlot& slot : preset.textures()) {
    files.protect(preset_file.parent_path() / slot.path);
  }
}

/// Makes the model the scene's subject, and warns if that leaves gravity unreal.
void use_model(const Call& call, document::Scene& scene, const fs::path& model, importer::Library& library) {
  static const std::map<std::string, stage::Scaling> scalings{{"auto", stage::Scaling::Automatic},
                                                              {"real-gravity", stage::Scaling::RealGravity},
                                                              {"resize-model", stage::Scaling::ResizeModel}};
  const stage::MotionChange change =
      stage::use_model(scene, model, library, terminal_task(), scalings.at(call.scaling));
  if (change.unreal_gravity) {
    clear_progress();
    std::cerr << "warning: " << change.message << " To keep gravity, give --scaling real-gravity or resize-model.\n";
  }
}

std::vector<fs::path> models_in(const fs::path& folder) {
  if (!PathLookup::is_folder(folder)) {
    throw Error(folder.string() + ": This is not a folder.");
  }
  std::vector<fs::path> models;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    // macOS keeps each file's attributes in a twin whose name starts with "._".
    if (importer::is_model_file(entry.path()) && !entry.path().filename().string().starts_with("._") &&
        !PathLookup::is_folder(entry.path())) {
      models.push_back(entry.path());
    }
  }
  if (models.empty()) {
    throw Error(folder.string() + ": This folder holds no model (glTF, GLB, FBX, OBJ, Collada, STL or PLY).");
  }
  std::ranges::sort(models);
  return models;
}

/// Each model's export is named after it. Of crate.fbx and crate.glb, they are crate-fbx and crate-glb.
std::map<fs::path, std::string> export_names(const std::vector<fs::path>& models) {
  std::map<fs::path, std::string> names;
  std::set<std::string> taken;
  for (const fs::path& model : models) {
    const auto stem_of = [](const fs::path& file) { return folded_name(file.stem()); };
    const bool shared = std::ranges::count(models, stem_of(model), stem_of) > 1;
    const std::string stem = model.stem().string() + (shared ? "-" + importer::ending_of(model).substr(1) : "");
    std::string& name = names[model] = stem;
    for (int number = 2; !taken.insert(folded_name(name)).second; ++number) {
      name = stem + "-" + std::to_string(number);
    }
  }
  return names;
}

using ExportScene = std::function<void(const document::Scene&, const fs::path& source, const fs::path& path)>;

void export_with_each_model(const Call& call, const document::Scene& scene, importer::Library& library,
                            FileTransaction& files, const ExportScene& export_scene) {
  const std::vector<fs::path> models = models_in(call.models);
  if (!stage::model_subject(scene)) {
    throw Error(call.input + ": This scene's effects work on a picture, so it has no place for a model.");
  }
  const auto names = export_names(models);
  files.protect(models);
  exporter::protect_assets(files, scene, library, terminal_task());
  files.create_folder(call.output);
  std::size_t begun = 0;
  std::size_t done = 0;
  const std::string errors = for_each_file(models, [&](const fs::path& model) {
    clear_progress();
    std::cerr << '[' << ++begun << '/' << models.size() << "] " << model.filename().string() << '\n';
    document::Scene with_model = scene;
    use_model(call, with_model, model, library);
    files.run_part(
        [&] { export_scene(with_model, model, fs::path(call.output) / (names.at(model) + "." + call.ending)); });
    ++done;
  });
  const std::string summary =
      "Exported " + std::to_string(done) + " of " + std::to_string(models.size()) + " models to " + call.output + ".";
  if (done > 0) {
    files.commit();
  }
  if (!errors.empty()) {
    throw Error(errors + "\n" + summary);
  }
  clear_progress();
  std::cerr << summary << '\n';
}

} // namespace

void new_scene(const Call& call) {
  const auto asset = [](const std::string& typed, Role role) {
    return document::asset_file(document::typed_asset(typed, role));
  };
  document::Scene scene = document::open_template(call.input);
  importer::Library library;
  FileTransaction files;
  files.protect(document::template_file(call.input));
  if (!call.model.empty()) {
    use_model(call, scene, asset(call.model, Role::Model), library);
  }
  if (!call.image.empty()) {
    stage::use_image(scene, asset(call.image, Role::Image), library);
  }
  // What a model is made of sets many fields, so it goes first, and any of them that is also given wins.
  auto settings = call.settings;
  std::ranges::stable_partition(settings, [](std::string_view setting) {
    return setting.substr(0, setting.find('=')).find(parameter_of(&document::SubstanceSettings::made_of).name) !=
           std::string_view::npos;
  });
  for (const std::string_view setting : settings) {
    document::set_by_name(scene, setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1));
  }
  report(bake::check(scene, library), call.output);

  const fs::path output = call.output;
  exporter::protect_assets(files, scene, library, terminal_task());
  files.check(output);
  fs::path backup;
  if (std::error_code absent; fs::exists(output, absent)) {
    if (!document::holds_scene(output)) {
      throw WriteError(call.output + ": It is not a scene, so it is not written over. Choose another name.");
    }
    if (!call.force) {
      backup = files.back_up(output);
    }
  }
  files.write(output, document::scene_text(scene, output.parent_path()));
  files.commit();
  if (!backup.empty()) {
    clear_progress();
    std::cerr << call.output << ": The scene that was there is kept as " << backup.string()
              << ". With --force, no copy is kept.\n";
  }
}

void export_scenes(const Call& call) {
  importer::Library library;
  bake::Baker baker(library);
  Painter painter;
  FileTransaction files;
  const exporter::Settings settings{
      call.size ? QSize((*call.size)[0], (*call.size)[1]) : QSize(),
      call.frame_rate,
      call.directions,
      call.sequence,
      call.supersample,
      call.motion_blur,
      call.skinned,
      {call.clips, call.all_clips, call.fit, call.trim, call.padding, call.columns, call.from, call.to}};
  const auto open = [&](const fs::path& source) {
    files.protect(source);
    const document::Opened opened = document::open_scene(source);
    report(opened.warnings, source);
    if (const auto preset = opened.preset ? load(*opened.preset).preset : std::nullopt) {
      protect_textures(files, *preset, source);
    }
    return opened.scene;
  };
  const auto export_scene = [&](const document::Scene& scene, const fs::path& source, const fs::path& path) {
    const exporter::Job job{scene, source, path, settings, baker, std::ref(painter), terminal_task()};
    try {
      report(exporter::export_scene(job, files), source);
    } catch (const Error&) {
      // The other scenes of a folder must spare a faulty scene's files too.
      exporter::protect_assets(files, scene, library, terminal_task());
      throw;
    }
  };
  if (!call.models.empty()) {
    return export_with_each_model(call, open(call.input), library, files, export_scene);
  }
  const auto export_one = [&](const fs::path& source, const fs::path& path) {
    export_scene(open(source), source, path);
  };
  if (std::error_code unknown; !fs::is_directory(call.input, unknown)) {
    export_one(call.input, call.output);
    return files.commit();
  }
  const auto scenes = document::templates_in(call.input);
  if (scenes.empty()) {
    throw Error(call.input + ": This folder holds no .kscene file.");
  }
  // One commit serves the whole folder, since one scene's export may be named like a later scene's picture.
  files.create_folder(call.output);
  const std::string errors = for_each_file(scenes, [&](const fs::path& scene) {
    files.run_part([&] { export_one(scene, call.output / scene.filename().replace_extension(call.ending)); });
  });
  files.commit();
  if (!errors.empty()) {
    throw Error(errors);
  }
}

void render(const Call& call) {
  if (importer::ending_of(call.output) != ".png") {
    throw Error(call.output + ": A render is a PNG, so its name must end in .png.");
  }
  stage::Viewing viewing;
  if (call.size) {
    viewing.viewport = plain(vec2((*call.size)[0], (*call.size)[1]));
  }
  const auto playable = open_playable(call.input);
  FileTransaction files;
  files.protect(call.input);
  files.protect(playable->files);
  files.protect(document::asset_files(playable->scene));
  protect_textures(files, playable->preset, call.input);
  files.check(call.output);
  stage::Player player(playable, viewing);
  const stage::FramePacket& packet = player.packet_at(call.time.value_or(player.duration()));
  report(player.problems(), call.input);
  files.write(call.output, exporter::png_bytes(Painter()(packet)));
  files.commit();
}

void validate(const Call& call) {
  const std::string errors = for_each_file(call.inputs, [](const std::string& file) {
    open_playable(file, true);
    std::cout << file << ": valid\n";
  });
  if (!errors.empty()) {
    throw Error(errors);
  }
}

} // namespace kakera::cli
