#pragma once

#include "bake/playable_scene.hpp"

namespace kakera::bake {

/// The "pattern" nodes for an actor's screen_shatter. A sheet gets one in the shape of its picture. A screen may have
/// any shape, so it gets a wide, a square and a tall one.
/// With an `outline`, the pieces that cover only its clear pixels are left out.
std::vector<Node> bake_patterns(const document::Scene& scene, const Node& actor, float picture_aspect,
                                const importer::Image* outline);

/// Whether any pixel is not opaque.
bool has_holes(const importer::Image& image);

} // namespace kakera::bake
