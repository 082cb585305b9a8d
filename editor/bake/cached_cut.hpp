#pragma once

#include "fracture/fracture.hpp"

namespace kakera::bake {

/// Returns what fracture::break_mesh does, from the disk cache if it is there. Throws Error or Cancelled.
fracture::Fractured cached_cut(const Mesh& mesh, const fracture::Settings& settings, const Task& task);

} // namespace kakera::bake
