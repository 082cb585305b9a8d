#pragma once

#include "fracture/fracture.hpp"

// What the designer has painted and pinned on a model.
namespace kakera::bake {

/// Turns the painted spots from fractions of the model's box into balls in its space.
void place_paint(fracture::Settings& settings, vec3 low, vec3 high);

/// Makes the shard at each spot a fixed one.
void pin_shards(Shards& shards, const Spots& spots);

} // namespace kakera::bake
