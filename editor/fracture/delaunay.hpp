#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace kakera::fracture {

using Triangle = std::array<std::uint32_t, 3>;
using Edge = std::array<std::uint32_t, 2>;
inline constexpr std::uint32_t none = 0xFFFFFFFF;

/// Triangles of positive area, as indices into `points`. Of points that coincide, one is used.
std::vector<Triangle> delaunay_triangles(std::span<const glm::dvec2> points);

/// The triangles that fill what lies to the left of the edges, which form loops. Empty when the loops cross, touch or
/// disagree about what is inside.
std::optional<std::vector<Triangle>> fill_loops(std::span<const glm::dvec2> points, std::span<const Edge> edges);

struct Tetrahedron {
  std::array<std::uint32_t, 4> corners;    ///< Of positive volume.
  std::array<std::uint32_t, 4> neighbours; ///< Across from each corner, or none.
  glm::dvec3 center;                       ///< Of the sphere through its corners.
};

std::vector<Tetrahedron> delaunay_tetrahedra(std::span<const glm::dvec3> points);

} // namespace kakera::fracture
