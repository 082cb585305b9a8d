#include "bake/baker.hpp"
#include "bake/import.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::bake {

Baked open_preset(const document::Opened& opened, const std::filesystem::path& path, importer::Library& library) {
  Loaded loaded = load(*opened.preset);
  Baked baked{.bytes = *opened.preset, .problems = std::move(loaded.diagnostics)};
  if (!loaded.preset) {
    return baked;
  }
  std::vector<Diagnostic> asset_problems;
  PlayableScene playable{import_assets(opened.scene, library, asset_problems), *loaded.preset, opened.scene};
  // A preset is whole without the files that it was made from.
  for (Diagnostic& problem : asset_problems) {
    problem.severity = Severity::Warning;
    baked.problems.push_back(std::move(problem));
  }
  for (const TextureSlot& slot : playable.preset.textures()) {
    auto& texture = playable.textures.emplace_back();
    try {
      texture = slot.path.empty() ? nullptr : library.image(path.parent_path() / slot.path);
    } catch (const Error& error) {
      std::erase_if(baked.problems,
                    [&](const Diagnostic& problem) { return problem.message.find(slot.path) != std::string::npos; });
      baked.problems.push_back({Severity::Warning, "", error.what()});
    }
  }
  for (const SoundSlot& slot : playable.preset.sounds()) {
    // The scene of a preset names the files beside it, so they have been read and reported already.
    const auto is_its_file = [&slot](const auto& entry) {
      return std::filesystem::path(entry.first).filename() == std::filesystem::path(slot.path).filename();
    };
    const auto found = std::ranges::find_if(playable.recordings, is_its_file);
    playable.sounds.push_back(found != playable.recordings.end() ? found->second : nullptr);
  }
  baked.playable = std::make_shared<const PlayableScene>(std::move(playable));
  return baked;
}

} // namespace kakera::bake
