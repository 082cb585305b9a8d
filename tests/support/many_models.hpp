#pragma once

#include "document/settings.hpp"
#include "support/scenes.hpp"

namespace kakera {

/// The gallery's bottle `count` times in a row, with baked motion. Each is hit at a place of its own, so that no two
/// have the same shards or tracks.
inline document::Scene row_of_bottles(std::size_t count, int shards) {
  document::Scene scene = scene_of("bottle");
  std::erase_if(scene.children[0].children, [](const Node& effect) { return effect.kind != kinds::glass_explode; });
  const document::Address first = *document::main_effect(scene);
  document::set_value(scene, first, &document::CutSettings::shards, shards);
  for (std::size_t copy = 1; copy < count; ++copy) {
    const document::Address actor = document::duplicate(scene, {first[0]});
    document::set_value(scene, actor, &PlaceSettings::position, vec3(0.5F * copy, 0, 0));
    document::set_value(scene, {actor[0], first[1]}, &ExplodeSettings::impact,
                        get(*document::find(scene, first), &ExplodeSettings::impact) + vec3(0, 1e-4F * copy, 0));
  }
  return scene;
}

} // namespace kakera
