#pragma once

#include "stage/show.hpp"

namespace kakera::bake {

/// The "pattern" nodes for an actor's screen_shatter. A sheet has its picture's shape; the screen may have any.
std::vector<Node> bake_patterns(const stage::Show& show, const Node& actor, float picture_aspect);

} // namespace kakera::bake
