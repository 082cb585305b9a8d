#pragma once

#include "bake/fracture.hpp"

// Sprites are cut along the edges of their own pixels.
namespace kakera::bake {

/// Cuts each sprite that shatters, in the frame of its flipbook that shows at the break. The keys are actors.
std::map<std::uint32_t, FracturedModel> cut_sprites(const document::Scene& scene, const SceneAssets& assets,
                                                    const Node& preset_tree, std::vector<Diagnostic>& problems);

/// The material in which a sprite's pieces look as the sprite does.
Node sprite_surface(const Node& actor, const std::string& picture_file);

} // namespace kakera::bake
