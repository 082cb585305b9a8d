#include "fracture/solids/face_splitting.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

/// Sides 0 to 2 of a polygon lie on its triangle's edges, and side 3 + n on the wall with cell n.
constexpr std::uint32_t first_wall = 3;

struct Corner {
  dvec3 position;
  dvec3 barycentric;  ///< These weigh the triangle's three corners.
  std::uint32_t side; ///< This side of the polygon starts at the corner.
};

class Splitter {
public:
  Splitter(const PreparedMesh& prepared, const Cells& cells, std::span<const dvec3> points, SplitFaces& split)
      : prepared_(prepared), cells_(cells), points_(points), split_(split), turns_(cells.count, none) {}

  /// Follows the triangle from cell to cell.
  void split(std::uint32_t face, std::uint32_t first_cell) {
    face_ = face;
    const auto [a, b, c] = prepared_.faces[face].points;
    const std::array<Corner, 3> triangle{
        {{points_[a], {1, 0, 0}, 0}, {points_[b], {0, 1, 0}, 1}, {points_[c], {0, 0, 1}, 2}}};
    reach(first_cell);
    for (std::size_t turn = 0; turn < reached_.size(); ++turn) { // NOLINT(modernize-loop-convert): it grows meanwhile
      const std::uint32_t cell = reached_[turn].cell;
      polygon_.assign(triangle.begin(), triangle.end());
      for (const std::uint32_t other : cells_.neighbours[cell]) {
        const WallPlane plane = cells_.wall_plane(cell, other);
        const auto height = [&](std::size_t i) { return plane.height_of(triangle[i].position); };
        if (std::max(height(0), std::max(height(1), height(2))) > 0) {
          clip(plane, other);
        }
      }
      keep(cell);
    }
    for (const CutSurface::Polygon& polygon : reached_) {
      turns_[polygon.cell] = none;
      if (polygon.corner_count >= 3) {
        split_.surface.polygons.push_back(polygon);
      }
    }
    reached_.clear();
  }

private:
  void reach(std::uint32_t cell) {
    if (turns_[cell] == none) {
      turns_[cell] = reached_.size();
      reached_.push_back({face_, cell});
    }
  }

  void clip(const WallPlane& plane, std::uint32_t other) {
    if (std::ranges::none_of(polygon_, [&](const Corner& corner) { return plane.height_of(corner.position) > 0; })) {
      return;
    }
    kept_.clear();
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
      const Corner& a = polygon_[i];
      const Corner& b = polygon_[i + 1 < polygon_.size() ? i + 1 : 0];
      const double from = plane.height_of(a.position);
      const double to = plane.height_of(b.position);
      if (from <= 0) {
        kept_.push_back(a);
      }
      if ((from <= 0) != (to <= 0)) {
        const double t = from / (from - to);
        kept_.push_back({glm::mix(a.position, b.position, t), glm::mix(a.barycentric, b.barycentric, t),
                         from <= 0 ? first_wall + other : a.side});
      }
    }
    std::swap(polygon_, kept_);
  }

  /// Looks for the point among those that the face has in the cell across that side.
  std::uint32_t point_across(std::uint32_t side, std::uint32_t edge, std::uint64_t cells) const {
    if (side < first_wall || turns_[side - first_wall] == none) {
      return none;
    }
    for (const auto [point, vertex] : split_.surface.corners_of(reached_[turns_[side - first_wall]])) {
      if (point >= SplitFaces::first_new_point) {
        const SplitFaces::Point& known = split_.points[point - SplitFaces::first_new_point];
        if (known.cells == cells && known.origin.edge == edge) {
          return point;
        }
      }
    }
    return none;
  }

  CutSurface::Corner corner_at(const Corner& corner, std::uint32_t side_before, std::uint32_t cell) {
    const auto [low, high] = std::minmax(side_before, corner.side);
    if (high < first_wall) {
      return {prepared_.faces[face_].points[corner.side], prepared_.faces[face_].vertices[corner.side]};
    }
    const std::uint32_t edge = low < first_wall ? 3 * face_ + low : none;
    const std::uint64_t cells = line_key(low < first_wall ? 0 : low - first_wall, cell, high - first_wall);
    std::uint32_t point = std::min(point_across(low, edge, cells), point_across(high, edge, cells));
    if (point == none) {
      point = SplitFaces::first_new_point + split_.points.size();
      split_.points.push_back({{face_, edge, corner.barycentric}, corner.position, cells});
    }
    return {point, none};
  }

  void keep(std::uint32_t cell) {
    auto& corners = split_.surface.corners;
    const std::size_t first = corners.size();
    const std::size_t count = polygon_.size();
    for (std::size_t i = 0; i < count; ++i) {
      corners.push_back(corner_at(polygon_[i], polygon_[(i == 0 ? count : i) - 1].side, cell));
    }
    reached_[turns_[cell]] = {face_, cell, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
    for (std::size_t i = 0; i < count; ++i) {
      if (polygon_[i].side >= first_wall) {
        const std::uint32_t other = polygon_[i].side - first_wall;
        reach(other);
        if (cell < other) {
          const std::size_t next = i + 1 < count ? i + 1 : 0;
          split_.cracks.push_back({{cell, other}, {corners[first + next].point, corners[first + i].point}});
        }
      }
    }
  }

  const PreparedMesh& prepared_;
  const Cells& cells_;
  std::span<const dvec3> points_;
  SplitFaces& split_;
  std::uint32_t face_ = 0;
  std::vector<CutSurface::Polygon> reached_; ///< Those whose turn has not come have no corners yet.
  std::vector<std::uint32_t> turns_;         ///< Each cell has its index in `reached_`, or `none`.
  std::vector<Corner> polygon_, kept_;
};

} // namespace

SplitFaces split_faces(const PreparedMesh& prepared, std::span<const std::uint32_t> faces, const Cells& cells,
                       std::span<const dvec3> points, std::span<const std::uint32_t> point_cells, const Task& task) {
  SplitFaces split;
  split.surface.polygons.reserve(2 * faces.size());
  Splitter splitter(prepared, cells, points, split);
  for (const std::uint32_t face : faces) {
    const auto [a, b, c] = prepared.faces[face].points;
    if (point_cells[a] == point_cells[b] && point_cells[a] == point_cells[c]) {
      split.surface.polygons.push_back({face, point_cells[a]});
    } else {
      task.check();
      splitter.split(face, point_cells[a]);
    }
  }
  return split;
}

} // namespace kakera::fracture
