#include "document/migrations.hpp"

#include "authoring/migrations.hpp"
#include "document/scene.hpp"

namespace kakera::document {
namespace {

void from_version_1(nlohmann::json& scene) {
  keep_rim_glass(scene);
  keep_one_breaking_copy(scene);
  keep_smooth_size(scene);
  add_to_effects(scene, kinds::glass_explode, parameter_of(&CutSettings::inner_repeats).name, "2");
  add_to_effects(scene, kinds::glass_explode, parameter_of(&CutSettings::join_parts).name, "false");
}

} // namespace

std::span<const Migration> scene_migrations() {
  static constexpr std::array<Migration, 1> steps{from_version_1};
  return steps;
}

} // namespace kakera::document
