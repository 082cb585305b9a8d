#include "bake/import.hpp"

#include "authoring/grammar.hpp"
#include "authoring/messages.hpp"
#include "document/settings.hpp"
#include "importer/parts.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::bake {
namespace {

std::string field_pointer(const std::string& node_pointer, const Parameter& parameter) {
  return node_pointer + "/" + parameter.name;
}

/// How many fields of that role name a file, in the node and all below it.
std::size_t count_files(const Node& node, Role role) {
  std::size_t count = 0;
  each_name(document::kind_of(node), node, role,
            [&](const Parameter& /*parameter*/, const std::string& value) { count += value.empty() ? 0 : 1; });
  for (const Node& child : node.children) {
    count += count_files(child, role);
  }
  return count;
}

std::vector<std::string> hidden_parts(const Node& actor) {
  std::vector<std::string> names;
  for (const Node& child : actor.children) {
    if (child.kind == kinds::part && get(child, &document::PartSettings::hidden)) {
      names.push_back(child.name);
    }
  }
  return names;
}

class AssetReader {
public:
  AssetReader(importer::Library& library, std::vector<Diagnostic>& problems, const Task& task)
      : library_(library), problems_(problems), task_(task) {}

  void visit(const Node& node, const std::string& pointer) {
    if (node.kind != kinds::debris || get(node, &DebrisSettings::become_sprite)) {
      read_pictures(node, pointer);
    }
    read_sounds(node, pointer);
    if (node.kind == kinds::model) {
      assets.models.push_back(read_model(node, parameter_of(&document::ModelFile::model), pointer));
      check_clip(node, assets.models.back().get(), pointer);
    } else if (document::is_actor(node)) {
      assets.models.emplace_back();
    } else if (node.kind == kinds::prop) {
      assets.props[get(node, &document::PropSettings::model)] =
          read_model(node, parameter_of(&document::PropSettings::model), pointer);
    }
    for (const Node& child : node.children) {
      visit(child, pointer + document::scene_grammar().pointer(node, child));
    }
  }

  SceneAssets assets;

private:
  /// Returns null, and reports why, when `read` throws Error.
  template <class Read>
  auto read_asset(const std::string& value, const std::string& pointer, const Read& read)
      -> decltype(read(std::declval<const std::filesystem::path&>())) {
    task_.check();
    try {
      return read(std::as_const(assets.files.emplace_back(document::asset_file(value))));
    } catch (const Error& error) {
      problems_.push_back({Severity::Error, pointer, error.what()});
      return nullptr;
    }
  }

  void read_pictures(const Node& node, const std::string& pointer) {
    each_name(document::kind_of(node), node, Role::Image, [&](const Parameter& parameter, const std::string& value) {
      if (!value.empty() && !assets.pictures.contains(value)) {
        assets.pictures[value] =
            read_asset(value, field_pointer(pointer, parameter), [&](auto& file) { return library_.image(file); });
      }
    });
  }

  void read_sounds(const Node& node, const std::string& pointer) {
    each_name(document::kind_of(node), node, Role::Sound, [&](const Parameter& parameter, const std::string& value) {
      if (!value.empty() && !assets.recordings.contains(value)) {
        assets.recordings[value] =
            read_asset(value, field_pointer(pointer, parameter), [&](auto& file) { return library_.sound(file); });
      }
    });
  }

  std::shared_ptr<const importer::Model> read_model(const Node& node, const Parameter& file_parameter,
                                                    const std::string& pointer) {
    const std::string& value = node.text(file_parameter.name);
    if (value.empty()) {
      return nullptr;
    }
    auto model = read_asset(value, field_pointer(pointer, file_parameter), [&](auto& file) {
      const auto whole = library_.model(file, settings_of<document::ImportSettings>(node), task_);
      const auto hidden = hidden_parts(node);
      return hidden.empty() ? whole : std::make_shared<const importer::Model>(importer::without_parts(*whole, hidden));
    });
    if (!model) {
      return nullptr;
    }
    assets.files.insert(assets.files.end(), model->files.begin(), model->files.end());
    const Parameter& remedy =
        model->missing_textures.empty() ? file_parameter : parameter_of(&document::ImportSettings::texture_folder);
    for (const std::string& warning : model->warnings) {
      problems_.push_back({Severity::Warning, field_pointer(pointer, remedy), warning});
    }
    return model;
  }

  void check_clip(const Node& actor, const importer::Model* model, const std::string& pointer) {
    const std::string& clip = get(actor, &ModelSettings::clip);
    if (model == nullptr || clip.empty() ||
        std::ranges::find(model->clips, clip, &importer::Clip::name) != model->clips.end()) {
      return;
    }
    std::vector<std::string_view> names(model->clips.size());
    std::ranges::transform(model->clips, names.begin(), [](auto& each) -> std::string_view { return each.name; });
    problems_.push_back({Severity::Error, field_pointer(pointer, parameter_of(&ModelSettings::clip)),
                         "The model has no clip " + in_quotes(clip) + "." + alternatives(clip, names)});
  }

  importer::Library& library_;
  std::vector<Diagnostic>& problems_;
  const Task& task_;
};

} // namespace

SceneAssets import_assets(const document::Scene& scene, importer::Library& library, std::vector<Diagnostic>& problems,
                          const Task& task) {
  library.reserve(count_files(scene, Role::Model), count_files(scene, Role::Image));
  AssetReader reader(library, problems, task);
  reader.visit(scene, "");
  return std::move(reader.assets);
}

} // namespace kakera::bake
