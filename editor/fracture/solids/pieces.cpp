#include "fracture/solids/pieces.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

std::vector<std::uint32_t> cells_of(const CutSurface& surface) {
  std::vector<std::uint32_t> cells(surface.polygons.size());
  std::ranges::transform(surface.polygons, cells.begin(), &CutSurface::Polygon::cell);
  return cells;
}

std::vector<std::uint32_t> cells_of(std::span<const Cap> caps) {
  std::vector<std::uint32_t> cells;
  for (const Cap& cap : caps) {
    cells.insert(cells.end(), {cap.wall.first, cap.wall.second});
  }
  return cells;
}

} // namespace

Pieces::Pieces(std::span<const Face> faces, const CutSurface& surface, std::span<const Cap> caps,
               std::uint32_t cell_count)
    : faces_(faces), surface_(surface), caps_(caps), polygons_(cells_of(surface), cell_count),
      cap_sides_(cells_of(caps), cell_count) {
  for (std::uint32_t cell = 0; cell < cell_count; ++cell) {
    if (!polygons_[cell].empty() || !cap_sides_[cell].empty()) {
      cells_.push_back(cell);
    }
  }
}

std::vector<Face> Pieces::faces_in(std::uint32_t cell, std::uint32_t first_cap_vertex) const {
  std::size_t count = 0;
  for (const std::uint32_t index : polygons_[cell]) {
    count += std::max(surface_.polygons[index].corner_count, 3U) - 2;
  }
  for (const std::uint32_t side : cap_sides_[cell]) {
    count += caps_[side / 2].triangles.size();
  }
  std::vector<Face> faces;
  faces.reserve(count);
  for (const std::uint32_t index : polygons_[cell]) {
    const CutSurface::Polygon& polygon = surface_.polygons[index];
    const auto corners = surface_.corners_of(polygon);
    if (corners.empty()) {
      faces.push_back(faces_[polygon.face]);
    }
    for (std::size_t i = 2; i < corners.size(); ++i) {
      Face& face = faces.emplace_back(faces_[polygon.face]);
      face.points = {corners[0].point, corners[i - 1].point, corners[i].point};
      face.vertices = {corners[0].vertex, corners[i - 1].vertex, corners[i].vertex};
    }
  }
  for (const std::uint32_t side : cap_sides_[cell]) {
    const std::uint32_t vertex = first_cap_vertex + side;
    for (const auto [a, b, c] : caps_[side / 2].triangles) {
      faces.push_back({.points = side % 2 == 0 ? Triangle{a, b, c} : Triangle{a, c, b},
                       .vertices = {vertex, vertex, vertex},
                       .inner = true});
    }
  }
  return faces;
}

} // namespace kakera::fracture
