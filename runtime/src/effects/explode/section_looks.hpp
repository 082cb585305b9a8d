#pragma once

#include "effects/explode/settings.hpp"
#include "playback/materials.hpp"
#include "playback/shard_painter.hpp"

namespace kakera {

Glass glass_of(const ExplodeSettings& settings, const ActorAssets& model);

/// Gives each of the model's surfaces the material that it breaks in.
std::vector<Material> broken_materials(const ExplodeSettings& settings, const ActorAssets& model, const Assets& assets);

/// Gives each section of a mesh of shards the model's own material, or that of the inner faces.
std::vector<SectionLook> section_looks(const Mesh& mesh, const ExplodeSettings& settings, const ActorAssets& model,
                                       const Assets& assets);

} // namespace kakera
