#include "bake/played_preset.hpp"

#include "authoring/grammar.hpp"

namespace kakera::bake {

std::optional<PlayedPreset> play_to_end(const document::Scene& scene, const Node& preset_tree) {
  const Loaded loaded = authoring::make_preset(preset_tree);
  if (!loaded.preset) {
    return std::nullopt;
  }
  document::GameInputs game(scene, *loaded.preset);
  Instance instance(*loaded.preset, {.aspect = game.aspect({})});
  Inputs inputs = loaded.preset->make_inputs();
  game.follow_time_scale(instance, {});
  game.play_to(instance, inputs, document::before_start, {});
  game.play_to(instance, inputs, document::after_end, {});
  return PlayedPreset{std::move(game), std::move(instance)};
}

} // namespace kakera::bake
