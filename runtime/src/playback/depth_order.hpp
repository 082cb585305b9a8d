#pragma once

#include <kakera/mesh.hpp>

#include <span>

namespace kakera {

/// `first` is any number, and `count` has the bits of a depth of 0 or more. So a frame's ranges serve to sort in.
using DepthEntry = IndexRange;

/// Sorts from far to near in linear time, and overwrites the depths. Depths that differ by less than 1 part in 2,000
/// may count as equal, and then the later entry comes first. `spare` is at least as long as `entries`.
void sort_far_to_near(std::span<DepthEntry> entries, std::span<DepthEntry> spare);

} // namespace kakera
