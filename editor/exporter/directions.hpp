#pragma once

#include "document/scene.hpp"

namespace kakera::exporter {

/// The index of the actor that a sheet is about.
std::size_t main_actor(const document::Scene& scene);

/// Returns the scene with its main actor, a model, staying on the spot and turned to one of some directions. What
/// belongs to a game's screen is left out.
document::Scene facing(document::Scene scene, int direction, int directions);

} // namespace kakera::exporter
