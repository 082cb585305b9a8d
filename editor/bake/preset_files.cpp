#include "bake/preset_files.hpp"

#include "authoring/grammar.hpp"
#include "authoring/writer.hpp"
#include "document/settings.hpp"

#include <array>

namespace kakera::bake {
namespace {

std::string hashed_name(const std::string& name, std::uint64_t hash, const char* if_empty, const std::string& ending) {
  std::array<char, 16> suffix{};
  std::snprintf(suffix.data(), suffix.size(), "-%08x", static_cast<unsigned>(hash));
  // A picture that was exported before keeps its name.
  std::string stem;
  for (const unsigned char letter : name.substr(0, name.rfind(suffix.data())).substr(0, 40)) {
    stem += letter < 128 && std::isalnum(letter) != 0 ? static_cast<char>(letter) : '_';
  }
  return (stem.empty() ? if_empty : stem) + suffix.data() + ending;
}

std::string picture_file_name(const importer::Image& image, const std::string& ending) {
  return hashed_name(image.name, image.hash, "picture", ending);
}

void add_stage_files(const Node& node, const std::string& pointer, const SceneAssets& assets,
                     std::vector<StageFile>& files) {
  const Grammar& grammar = document::preview_grammar();
  const std::string folder = std::string(stage_folder) + "/";
  if (node.kind == kinds::stage || node.kind == kinds::anchor || node.kind == kinds::screen) {
    each_name(grammar[node.kind], node, Role::Image, [&](const Parameter& parameter, const std::string& value) {
      if (const auto image = assets.picture(value)) {
        const bool radiance = !image->radiance.empty();
        files.push_back({pointer + "/" + parameter.name,
                         folder + picture_file_name(*image, radiance ? ".hdr" : image->ending), nullptr, image,
                         radiance ? document::asset_file(value) : ""});
      }
    });
  } else if (node.kind == kinds::prop) {
    if (const auto model = assets.prop_model(get(node, &document::PropSettings::model))) {
      files.push_back(
          {pointer + "/" + parameter_of(&document::PropSettings::model).name, folder + model_file_name(*model), model});
    }
  }
  for (const Node& child : node.children) {
    add_stage_files(child, pointer + grammar.pointer(node, child), assets, files);
  }
}

} // namespace

std::string TextureFiles::add(const std::shared_ptr<const importer::Image>& image) {
  return image ? images_.try_emplace(picture_file_name(*image, image->ending), image).first->first : std::string();
}

std::shared_ptr<const importer::Image> TextureFiles::find(const std::string& name) const {
  const auto found = images_.find(name);
  return found == images_.end() ? nullptr : found->second;
}

std::string sound_file_name(const importer::Sound& sound) {
  return hashed_name(sound.name, sound.hash, "sound", sound.ending);
}

std::vector<std::shared_ptr<const importer::Sound>> sounds_by_slot(const Preset& preset, const SceneAssets& assets) {
  std::map<std::string, std::shared_ptr<const importer::Sound>> by_file;
  for (const auto& [value, sound] : assets.recordings) {
    if (sound) {
      by_file[sound_file_name(*sound)] = sound;
    }
  }
  std::vector<std::shared_ptr<const importer::Sound>> sounds;
  for (const SoundSlot& slot : preset.sounds()) {
    sounds.push_back(by_file[slot.path]);
  }
  return sounds;
}

std::string model_file_name(const importer::Model& model) {
  // The model's own hash leaves out its materials and pictures, which may come from other files.
  std::uint64_t hash = model.hash;
  for (const importer::Surface& surface : model.surfaces) {
    Node node{std::string(kinds::surface), surface.name};
    authoring::store(SurfaceSettings{.wrap = surface.wrap}, node);
    authoring::store(MaterialFactors(surface.material), node);
    std::string text = authoring::node_text(preset_grammar(), node);
    for (const auto& [slot, file] : material_maps) {
      const int image = surface.material.*slot;
      text += image == no_texture ? "," : std::to_string(model.images[image]->hash) + ",";
    }
    hash = importer::hash_of(text, hash);
  }
  return hashed_name(model.files[0].stem().string(), hash, "model", ".glb");
}

std::vector<StageFile> stage_files(const document::Scene& scene, const SceneAssets& assets) {
  std::vector<StageFile> files;
  add_stage_files(document::restricted(scene, document::preview_grammar()), "", assets, files);
  return files;
}

} // namespace kakera::bake
