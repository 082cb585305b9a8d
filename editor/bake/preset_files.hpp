#pragma once

#include "bake/playable_scene.hpp"

// These are the files that are written beside a preset. Each name holds a hash of the content, so that presets can lie
// in one folder and a failed export spoils no older one.
namespace kakera::bake {

/// The pictures that a preset draws with, by the names of their files.
class TextureFiles {
public:
  /// Returns the name of its file, which is empty for null.
  std::string add(const std::shared_ptr<const importer::Image>& image);
  std::shared_ptr<const importer::Image> find(const std::string& name) const;

private:
  std::map<std::string, std::shared_ptr<const importer::Image>> images_;
};

std::string sound_file_name(const importer::Sound& sound);
/// For each of the preset's sound slots, the recording whose file it names.
std::vector<std::shared_ptr<const importer::Sound>> sounds_by_slot(const Preset& preset, const SceneAssets& assets);

/// Names the GLB file of an imported model. It hashes what the file is made from, so a bake need not make the file.
std::string model_file_name(const importer::Model& model);

/// A picture or a prop that only the stage shows. A viewer such as the demo site needs it, and a game does not.
struct StageFile {
  std::string pointer; ///< It leads to the field of the preset's preview that names the file.
  std::string path;    ///< It is relative to the preset.
  std::shared_ptr<const importer::Model> model;
  std::shared_ptr<const importer::Image> image;
  std::filesystem::path
      radiance_file; ///< An .hdr picture is copied from here, since its `bytes` lack the bright parts.
};

inline constexpr std::string_view stage_folder = "preview";

std::vector<StageFile> stage_files(const document::Scene& scene, const SceneAssets& assets);

} // namespace kakera::bake
