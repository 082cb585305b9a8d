#include "authoring/random.hpp"
#include "fracture/rough/inside.hpp"
#include "platform/parallel.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

using glm::dvec2;

enum WallChannel : std::uint8_t { JitterAcross, JitterUp };

/// Triangles index these points from this number up, until the points are added to the part's.
constexpr std::uint32_t first_new_point = 0x80000000;

struct RoughWall {
  std::vector<Triangle> triangles;
  std::vector<dvec3> new_points; ///< They are warped.
  bool filled = false;
};

std::uint32_t add_point(RoughPart& part, dvec3 warped) {
  part.geometry.points.push_back(warped);
  part.geometry.inward.emplace_back(0);
  return part.geometry.points.size() - 1;
}

/// Adds the lines where three cells meet to the outlines, in steps that the three walls share.
void add_cell_edges(RoughPart& part) {
  std::map<Wall, std::size_t> crack_edges;
  for (const auto& [wall, edges] : part.outlines.edges) {
    crack_edges[wall] = edges.size();
  }
  close_outlines(part.cells, part.outlines, part.geometry);
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> lines;
  for (auto& [wall, edges] : part.outlines.edges) {
    const std::vector<Edge> spans(edges.begin() + static_cast<std::ptrdiff_t>(crack_edges[wall]), edges.end());
    edges.resize(crack_edges[wall]);
    for (const auto [from, to] : spans) {
      const auto [entry, added] = lines.try_emplace(edge_key(from, to));
      std::vector<std::uint32_t>& line = entry->second;
      if (added) {
        const dvec3 start = part.geometry.points[from];
        const dvec3 end = part.geometry.points[to];
        const long steps = std::lround(glm::distance(start, end) / part.spacing);
        line.push_back(from);
        for (long step = 1; step < steps; ++step) {
          line.push_back(add_point(part, glm::mix(start, end, static_cast<double>(step) / steps)));
          part.wall_triangles += 6;
        }
        line.push_back(to);
      }
      for (std::size_t i = 1; i < line.size(); ++i) {
        edges.push_back(line[0] == from ? Edge{line[i - 1], line[i]} : Edge{line[i], line[i - 1]});
      }
    }
  }
}

/// Whether the point lies within the outline, and not close to it.
bool has_room(dvec2 point, const FlatOutline& outline, double room) {
  bool inside = false;
  for (const auto [from, to] : outline.edges) {
    const dvec2 start = outline.points[from] - point;
    const dvec2 side = outline.points[to] - outline.points[from];
    const dvec2 nearest = start + side * std::clamp(-glm::dot(start, side) / glm::dot(side, side), 0.0, 1.0);
    if (!(glm::dot(nearest, nearest) > room * room)) {
      return false;
    }
    const bool straddles = (start.y > 0) != (outline.points[to].y > point.y);
    inside = inside != (straddles && start.x - start.y * side.x / side.y > 0);
  }
  return inside;
}

/// Triangulates the outline together with a jittered grid of points within it.
RoughWall fill_with_points(std::span<const Edge> edges, dvec3 normal, const RoughPart& part) {
  FlatOutline outline = flatten(edges, normal, part.geometry.points);
  dvec2 low(INFINITY);
  dvec2 high(-INFINITY);
  for (const dvec2 point : outline.points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  const dvec3 origin = part.geometry.points[outline.ids[0]];
  const dvec2 flat_origin = outline.points[0];
  const dvec2 step = dvec2(1, 0.866) * part.spacing;
  const glm::ivec2 count((high - low) / step);
  const dvec2 first = (low + high - dvec2(count - 1) * step) / 2.0;
  RoughWall wall;
  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column < count.x; ++column) {
      const Random random(outline.ids[0] + row, column);
      const dvec2 jitter = 0.2 * dvec2(random.either_way(JitterAcross), random.either_way(JitterUp));
      const dvec2 point = first + (dvec2(column + (row % 2 == 0 ? 0.25 : -0.25), row) + jitter) * step;
      if (has_room(point, outline, 0.42 * part.spacing)) {
        outline.points.push_back(point);
        outline.ids.push_back(first_new_point + wall.new_points.size());
        wall.new_points.push_back(origin + outline.across * (point.x - flat_origin.x) +
                                  outline.up * (point.y - flat_origin.y));
      }
    }
  }
  if (auto triangles = fill(outline)) {
    wall.triangles = std::move(*triangles);
    wall.filled = true;
  }
  return wall;
}

/// Takes each point off the outline whose neighbours are closer than `reach`, and adds the triangle that it leaves.
void clip_ears(std::vector<Edge>& outline, double reach, std::span<const dvec3> points, std::vector<Triangle>& ears) {
  std::map<std::uint32_t, std::uint32_t> following;
  for (const auto [from, to] : outline) {
    if (!following.emplace(from, to).second) {
      return;
    }
  }
  for (auto& [from, to] : following) {
    for (auto tip = following.find(to); tip != following.end(); tip = following.find(to)) {
      const std::uint32_t next = tip->second;
      const auto after = following.find(next);
      if (next == from || after == following.end() || after->second == from ||
          glm::distance(points[from], points[next]) > reach) {
        break;
      }
      ears.push_back({from, to, next});
      to = next;
      following.erase(tip);
    }
  }
  outline.clear();
  for (const auto& [from, to] : following) {
    outline.push_back({from, to});
  }
}

/// The warp can fold a thin face, which puts a small knot in a crack. Such knots are cut off until the rest is simple.
RoughWall fill_rough_wall(std::vector<Edge> outline, dvec3 normal, const RoughPart& part) {
  RoughWall wall = fill_with_points(outline, normal, part);
  std::vector<Triangle> ears;
  for (const double reach : {0.1, 0.3, 0.7, 1.3}) {
    if (!wall.filled) {
      clip_ears(outline, reach * part.spacing, part.geometry.points, ears);
      wall = fill_with_points(outline, normal, part);
    }
  }
  wall.triangles.insert(wall.triangles.end(), ears.begin(), ears.end());
  return wall;
}

/// Bends down into the solid whatever of a wall would lie in the model's surface or above it, and so show.
class Sinker {
public:
  /// `shallow` marks the points that are on the surface or near it.
  Sinker(RoughPart& part, const Unwarper& unwarper, std::span<const std::uint8_t> shallow)
      : part_(part), unwarper_(unwarper), shallow_(shallow) {}

  void sink(std::vector<Triangle>& triangles, std::span<const Edge> outline) {
    // The outline belongs to other faces too, so its edges stay.
    std::unordered_map<std::uint64_t, std::uint32_t> middles;
    for (const auto [from, to] : outline) {
      middles[edge_key(from, to)] = none;
    }
    for (std::size_t index = 0; index < triangles.size(); ++index) {
      for (std::size_t side = 0; side < 3; ++side) {
        const std::uint32_t from = triangles[index][side];
        const std::uint32_t to = triangles[index][(side + 1) % 3];
        if (!is_shallow(from) || !is_shallow(to)) {
          continue;
        }
        const auto [entry, added] = middles.try_emplace(edge_key(from, to));
        if (added) {
          entry->second = sunk_middle(std::array{from, to});
        }
        if (entry->second != none) {
          triangles.push_back({entry->second, to, triangles[index][(side + 2) % 3]});
          triangles[index][(side + 1) % 3] = entry->second;
        }
      }
      const auto [a, b, c] = triangles[index];
      if (const std::uint32_t middle = source_of(triangles[index]) == none ? none : sunk_middle(triangles[index]);
          middle != none) {
        triangles[index] = {a, b, middle};
        triangles.insert(triangles.end(), {{b, c, middle}, {c, a, middle}});
      }
    }
  }

private:
  bool is_shallow(std::uint32_t point) const { return point < shallow_.size() && shallow_[point] != 0; }

  /// Returns the subdivided source that all the points lie on, or `none`.
  std::uint32_t source_of(std::span<const std::uint32_t> points) const {
    const auto& sources = part_.point_sources;
    if (std::ranges::max(points) < sources.size()) {
      for (const std::uint32_t source : sources[points[0]]) {
        const auto lies_on = [&](std::uint32_t point) { return std::ranges::count(sources[point], source) > 0; };
        if (source != none && std::ranges::all_of(points, lies_on)) {
          return source;
        }
      }
    }
    return none;
  }

  /// Adds a point under the middle of those, or returns `none` if that middle is inside already.
  std::uint32_t sunk_middle(std::span<const std::uint32_t> points) {
    dvec3 middle(0);
    for (const std::uint32_t point : points) {
      middle += part_.unwarped(point) / static_cast<double>(points.size());
    }
    std::optional<Unwarper::OnSurface> surface;
    if (const std::uint32_t source = source_of(points); source != none) {
      const auto [a, b, c] = part_.sources[source].points;
      surface = {middle, glm::cross(part_.unwarped(b) - part_.unwarped(a), part_.unwarped(c) - part_.unwarped(a))};
    } else {
      surface = unwarper_.surface_under(middle);
    }
    if (!surface) {
      return none;
    }
    const double depth = 0.15 * std::min(2 * glm::distance(part_.unwarped(points[0]), middle), part_.thickness);
    const dvec3 sunk = surface->point - surface->normal * (depth / std::max(glm::length(surface->normal), 1e-300));
    part_.positions.push_back(part_.cells.to_model_space(sunk));
    part_.wall_triangles += 4;
    return add_point(part_, part_.warp.apply(sunk));
  }

  RoughPart& part_;
  const Unwarper& unwarper_;
  std::span<const std::uint8_t> shallow_;
};

} // namespace

bool add_rough_walls(RoughPart& part, const Task& task, int threads) {
  add_cell_edges(part);
  const std::vector<std::pair<Wall, std::span<const Edge>>> outlines(part.outlines.edges.begin(),
                                                                     part.outlines.edges.end());
  if (outlines.empty()) {
    return true;
  }
  threads = outlines.size() < 64 ? 1 : threads;
  const auto normal_of = [&](Wall wall) { return part.cells.seeds[wall.second] - part.cells.seeds[wall.first]; };
  std::vector<RoughWall> walls(outlines.size());
  in_parallel(walls.size(), threads, task, [&](std::size_t i) {
    const auto [wall, outline] = outlines[i];
    walls[i] = fill_rough_wall({outline.begin(), outline.end()}, normal_of(wall), part);
  });

  bool clean = true;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    if (!walls[i].filled) {
      walls[i] = {fill_crossing_loops(outlines[i].second, normal_of(outlines[i].first), part.geometry)};
      clean = false;
    }
    const auto first = static_cast<std::uint32_t>(part.geometry.points.size());
    for (const dvec3 point : walls[i].new_points) {
      add_point(part, point);
      part.wall_triangles += 4;
    }
    for (Triangle& triangle : walls[i].triangles) {
      for (std::uint32_t& point : triangle) {
        point = point < first_new_point ? point : point - first_new_point + first;
      }
    }
  }

  const std::size_t first_inside = part.positions.size();
  part.positions.resize(part.geometry.points.size());
  const Unwarper unwarper(part);
  std::vector<std::uint8_t> shallow(part.positions.size(), 1);
  in_parallel(part.positions.size() - first_inside, threads, task, [&](std::size_t i) {
    const Unwarper::Placed placed = unwarper.place(part.geometry.points[first_inside + i]);
    part.positions[first_inside + i] = placed.position;
    shallow[first_inside + i] = placed.shallow ? 1 : 0;
  });
  Sinker sinker(part, unwarper, shallow);
  for (std::size_t i = 0; i < walls.size(); ++i) {
    task.check();
    sinker.sink(walls[i].triangles, outlines[i].second);
    part.caps.push_back({outlines[i].first, std::move(walls[i].triangles)});
  }
  return clean;
}

} // namespace kakera::fracture
