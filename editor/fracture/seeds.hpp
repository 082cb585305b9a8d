#pragma once

#include "fracture/body.hpp"

namespace kakera::fracture {

/// The centres of the cells, in or near the body's material. `thickness` is that of its shells' walls.
std::vector<dvec3> scatter_seeds(const Body& body, const Settings& settings, double thickness);

/// To the space in which cells are round. Splinters are cells in a space that is squashed along their grain.
glm::dmat3 cell_space(const Body& body, const Settings& settings);

} // namespace kakera::fracture
