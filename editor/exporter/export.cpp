#include "bake/import.hpp"
#include "bake/preset_files.hpp"
#include "document/asset_paths.hpp"
#include "exporter/model_glb.hpp"
#include "exporter/outputs.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace kakera::exporter {
namespace {

void write_preset(const Job& job, const bake::Baked& baked, FileTransaction& files) {
  const bake::PlayableScene& playable = *baked.playable;
  std::set<std::string> written;
  const auto write_beside = [&](const std::string& path, const auto& make_bytes) {
    job.task.check();
    // Its name holds its hash, so a file that is there already is usually right, and may well be locked.
    if (!path.empty() && written.insert(path).second) {
      files.write_if_different(job.path.parent_path() / path, make_bytes());
    }
  };
  for (std::size_t slot = 0; slot < playable.textures.size(); ++slot) {
    if (const auto& image = playable.textures[slot]) {
      write_beside(playable.preset.textures()[slot].path, [&] { return image->bytes; });
    }
  }
  for (std::size_t slot = 0; slot < playable.sounds.size(); ++slot) {
    write_beside(playable.preset.sounds()[slot].path, [&] { return playable.sounds[slot]->bytes; });
  }
  for (std::size_t actor = 0; actor < playable.models.size(); ++actor) {
    write_beside(playable.preset.models()[actor], [&] { return model_glb(*playable.models[actor]); });
  }
  for (const bake::StageFile& file : bake::stage_files(playable.scene, playable)) {
    files.create_folder(job.path.parent_path() / bake::stage_folder);
    write_beside(file.path, [&] {
      if (file.model) {
        return model_glb(*file.model);
      }
      return file.radiance_file.empty() ? file.image->bytes : read_file(file.radiance_file);
    });
  }
  files.write(job.path, baked.bytes);
}

} // namespace

Format format_of(const std::filesystem::path& path) {
  static const std::map<std::string, Format> formats{{".json", Format::Preset},
                                                     {".glb", Format::Glb},
                                                     {".png", Format::Png},
                                                     {".gif", Format::Gif},
                                                     {".mp4", Format::Mp4}};
  const auto found = formats.find(importer::ending_of(path));
  if (found == formats.end()) {
    throw Error(path.string() + ": Its ending names no export. Use .kfx.json, .glb, .png, .gif or .mp4.");
  }
  return found->second;
}

void protect_assets(FileTransaction& files, const document::Scene& scene, importer::Library& library,
                    const Task& task) {
  std::vector<Diagnostic> ignored;
  files.protect(bake::import_assets(scene, library, ignored, task).files);
  files.protect(document::asset_files(scene));
}

bake::Baked bake_in_full(const Job& job, const document::Scene& scene) {
  bake::Baked baked = job.baker.bake(scene, {job.path.parent_path()}, job.task);
  document::require_no_errors(baked.problems, job.source);
  return baked;
}

std::vector<Diagnostic> export_scene(const Job& job, FileTransaction& files) {
  const Format format = format_of(job.path);
  if (format != Format::Png && job.settings.sheet != SheetOptions()) {
    throw Error(job.path.string() + ": Clips, fit, trim, padding, columns and a time range are only for a .png.");
  }
  files.protect(document::asset_files(job.scene));
  const bake::Baked baked = bake_in_full(job, job.scene);
  files.protect(baked.playable->files);
  std::vector<Diagnostic> warnings = baked.problems;
  if (format == Format::Png && job.settings.sequence) {
    write_sequence(job, baked, files, warnings);
  } else {
    files.check(job.path);
    if (format == Format::Preset) {
      write_preset(job, baked, files);
      if (get(document::stage_of(job.scene), &document::StageSettings::pause_duration) > 0) {
        warnings.push_back({Severity::Warning, "",
                            "The stage's pause is only in the preview. To stop the game, add a hit-stop to an actor."});
      }
    } else if (format == Format::Png) {
      write_sheet(job, baked, files, warnings);
    } else {
      files.write(job.path, format == Format::Glb ? glb_bytes(job, baked, warnings) : film_bytes(job, baked, warnings));
    }
  }
  job.task.check();
  return warnings;
}

} // namespace kakera::exporter
