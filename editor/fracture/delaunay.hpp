#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace kakera::fracture {

using Triangle = std::array<std::uint32_t, 3>;

/// Triangles of positive area, as indices into `points`. Of points that coincide, one is used.
std::vector<Triangle> delaunay_triangles(std::span<const glm::dvec2> points);

} // namespace kakera::fracture
