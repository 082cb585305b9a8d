#pragma once

#include "document/scene.hpp"
#include "importer/model.hpp"
#include "importer/sound.hpp"

#include <kakera/preset.hpp>

#include <map>

namespace kakera::bake {

/// The models, pictures and sounds that a scene names. One that could not be read is null.
struct SceneAssets {
  std::vector<std::shared_ptr<const importer::Model>> models; ///< By actor. It is null for one that is not a model.
  /// These three are keyed by the value of the parameter that names the file.
  std::map<std::string, std::shared_ptr<const importer::Image>> pictures;
  std::map<std::string, std::shared_ptr<const importer::Model>> props;
  std::map<std::string, std::shared_ptr<const importer::Sound>> recordings;
  std::vector<std::filesystem::path> files; ///< Every file that was read or looked for, to watch for changes.

  /// Null when the value names no picture that was read.
  std::shared_ptr<const importer::Image> picture(const std::string& value) const {
    const auto found = pictures.find(value);
    return found == pictures.end() ? nullptr : found->second;
  }

  /// Null when the value names no model that was read.
  std::shared_ptr<const importer::Model> prop_model(const std::string& value) const {
    const auto found = props.find(value);
    return found == props.end() ? nullptr : found->second;
  }
};

/// A loaded preset with all that the stage needs to play it. It never changes.
struct PlayableScene : SceneAssets {
  Preset preset;
  document::Scene scene;                                        ///< The scene that it was baked from.
  std::vector<std::shared_ptr<const importer::Image>> textures; ///< By texture slot. An empty slot is null.
  std::vector<std::shared_ptr<const importer::Sound>> sounds;   ///< By sound slot. One that could not be read is null.
};

} // namespace kakera::bake
