#pragma once

#include "exporter/sprite_plan.hpp"

namespace kakera::exporter {

/// Gives all the plan's animations one orthographic camera, tilted as the stage's is, that just holds every frame.
/// With an invalid `size` the frame takes the effect's shape, and pixel art keeps the size that it has on the stage.
/// Returns false, and changes nothing, for an effect that draws on the screen or draws nothing.
bool fit_to_effect(const Job& job, QSize size, SpritePlan& plan);

} // namespace kakera::exporter
