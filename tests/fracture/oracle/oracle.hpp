#pragma once

#include <array>
#include <kakera/mesh.hpp>

namespace kakera {

/// The volume of a closed mesh within one Voronoi cell, by CGAL's corefinement.
double volume_in_cell(const Mesh& mesh, const std::vector<std::array<double, 3>>& seeds, std::size_t cell);

} // namespace kakera
