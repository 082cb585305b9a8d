#include "fracture/solids/clipping.hpp"
#include "platform/parallel.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

/// Each corner of a tetrahedron has the other three, counter-clockwise as seen from outside.
constexpr std::array<Triangle, 4> sides{{{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}};

/// Walks the cells' edges from outside, counting how deep in the solid it is, and adds the stretches that are inside
/// to the outlines of the three walls that meet there.
class EdgeWalk {
public:
  EdgeWalk(const Cells& cells, Outlines& outlines, CutGeometry& geometry)
      : cells_(cells), outlines_(outlines), geometry_(geometry), depths_(cells.tetrahedra.size(), unknown) {}

  void run() {
    std::vector<std::uint32_t> reached;
    for (std::uint32_t index = 0; index < depths_.size(); ++index) {
      if (std::ranges::max(cells_.tetrahedra[index].corners) >= cells_.count) {
        depths_[index] = 0;
        reached.push_back(index);
      }
    }
    std::vector<bool> done(depths_.size());
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const std::uint32_t from = reached[next];
      done[from] = true;
      for (std::size_t side = 0; side < 4; ++side) {
        const std::uint32_t to = cells_.tetrahedra[from].neighbours[side];
        if (to != none && !done[to] && std::exchange(depths_[to], walk(from, side, to)) == unknown) {
          reached.push_back(to);
        }
      }
    }
  }

private:
  static constexpr int unknown = INT32_MIN;

  /// Where a solid overlaps itself, each layer gets points of its own, so that its surface stays clean.
  std::uint32_t corner_point(std::uint32_t tetrahedron, int layer) {
    const auto [entry, added] = corners_.try_emplace({tetrahedron, layer}, geometry_.points.size());
    if (added) {
      geometry_.points.push_back(cells_.tetrahedra[tetrahedron].center);
      geometry_.inward.emplace_back(0);
    }
    return entry->second;
  }

  void add_span(const Triangle& line, std::uint32_t from, std::uint32_t to, int layer) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t a = line[i];
      const std::uint32_t b = line[(i + 1) % 3];
      outlines_.edges[std::minmax(a, b)].push_back((a < b) == (layer > 0) ? Edge{from, to} : Edge{to, from});
    }
  }

  /// Returns the depth at the far end.
  int walk(std::uint32_t from, std::size_t side, std::uint32_t to) {
    const auto& corners = cells_.tetrahedra[from].corners;
    const Triangle line{corners[sides[side][0]], corners[sides[side][1]], corners[sides[side][2]]};
    const auto found = outlines_.crossings.find(line_key(line[0], line[1], line[2]));
    const auto crossings = found == outlines_.crossings.end() ? std::span<Outlines::Crossing>() : found->second;
    const dvec3 direction =
        glm::cross(cells_.seeds[line[1]] - cells_.seeds[line[0]], cells_.seeds[line[2]] - cells_.seeds[line[0]]);
    std::ranges::sort(crossings, {},
                      [&](const auto& crossing) { return glm::dot(geometry_.points[crossing.point], direction); });

    int depth = depths_[from];
    const auto outer_layer = [&depth] { return depth > 0 ? depth-- : depth++; };
    entered_.clear();
    for (int layer = 1; layer <= std::abs(depth); ++layer) {
      entered_.push_back(corner_point(from, depth > 0 ? layer : -layer));
    }
    for (const Outlines::Crossing& crossing : crossings) {
      const int step = glm::dot(crossing.normal, direction) < 0 ? 1 : -1;
      if (depth * step >= 0) {
        entered_.push_back(crossing.point);
        depth += step;
      } else {
        add_span(line, entered_.back(), crossing.point, outer_layer());
        entered_.pop_back();
      }
    }
    const int arrived = depth;
    for (; depth != 0; entered_.pop_back()) {
      const int layer = outer_layer();
      add_span(line, entered_.back(), corner_point(to, layer), layer);
    }
    return arrived;
  }

  const Cells& cells_;
  Outlines& outlines_;
  CutGeometry& geometry_;
  std::vector<int> depths_;
  std::map<std::pair<std::uint32_t, int>, std::uint32_t> corners_;
  std::vector<std::uint32_t> entered_;
};

} // namespace

void close_outlines(const Cells& cells, Outlines& outlines, CutGeometry& geometry) {
  if (!outlines.crossings.empty()) {
    EdgeWalk(cells, outlines, geometry).run();
  }
}

FlatOutline flatten(std::span<const Edge> outline, dvec3 normal, std::span<const dvec3> points) {
  std::vector<std::uint32_t> ids(outline.size());
  std::ranges::transform(outline, ids.begin(), [](const Edge& edge) { return edge[0]; });
  std::ranges::sort(ids);
  const auto local = [&ids](std::uint32_t id) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(ids.begin(), ids.end() - 1, id) - ids.begin());
  };
  const dvec3 across =
      glm::normalize(glm::cross(normal, std::abs(normal.x) < std::abs(normal.y) ? dvec3(1, 0, 0) : dvec3(0, 1, 0)));
  const dvec3 up = glm::normalize(glm::cross(normal, across));
  std::vector<glm::dvec2> flat(ids.size());
  std::vector<Edge> edges(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    flat[i] = {glm::dot(points[ids[i]], across), glm::dot(points[ids[i]], up)};
    edges[i] = {local(outline[i][0]), local(outline[i][1])};
  }
  return {across, up, std::move(flat), std::move(ids), std::move(edges)};
}

std::optional<std::vector<Triangle>> fill(const FlatOutline& outline) {
  const auto& ids = outline.ids;
  auto triangles = fill_loops(outline.points, outline.edges);
  for (Triangle& triangle : triangles ? std::span(*triangles) : std::span<Triangle>()) {
    triangle = {ids[triangle[0]], ids[triangle[1]], ids[triangle[2]]};
  }
  return triangles;
}

std::vector<Triangle> fill_crossing_loops(std::span<const Edge> outline, dvec3 normal, CutGeometry& geometry) {
  std::multimap<std::uint32_t, std::uint32_t> following;
  for (const auto& [from, to] : outline) {
    following.emplace(from, to);
  }
  std::vector<Triangle> triangles;
  while (!following.empty()) {
    std::vector<Edge> loop;
    dvec3 sum(0);
    for (auto edge = following.begin(); edge != following.end(); edge = following.find(loop.back()[1])) {
      loop.push_back({edge->first, edge->second});
      sum += geometry.points[edge->first];
      following.erase(edge);
    }
    if (const auto filled = fill_wall(loop, normal, geometry.points)) {
      triangles.insert(triangles.end(), filled->begin(), filled->end());
      continue;
    }
    for (const auto& [from, to] : loop) {
      triangles.push_back({from, to, static_cast<std::uint32_t>(geometry.points.size())});
    }
    geometry.points.push_back(sum / static_cast<double>(loop.size()));
    geometry.inward.emplace_back(0);
  }
  return triangles;
}

bool make_caps(const Cells& cells, Outlines& outlines, CutGeometry& geometry, std::vector<Cap>& caps, const Task& task,
               int threads) {
  close_outlines(cells, outlines, geometry);
  std::vector<std::pair<Wall, std::span<const Edge>>> walls(outlines.edges.begin(), outlines.edges.end());
  const auto normal_of = [&cells](Wall wall) { return cells.seeds[wall.second] - cells.seeds[wall.first]; };
  std::vector<std::optional<std::vector<Triangle>>> fills(walls.size());
  in_parallel(walls.size(), walls.size() < 64 ? 1 : threads, task, [&](std::size_t i) {
    fills[i] = fill_wall(walls[i].second, normal_of(walls[i].first), geometry.points);
  });

  for (std::size_t i = 0; i < walls.size(); ++i) {
    const auto [wall, outline] = walls[i];
    caps.push_back({wall, fills[i] ? std::move(*fills[i]) : fill_crossing_loops(outline, normal_of(wall), geometry)});
  }
  return std::ranges::all_of(fills, [](const auto& each) { return each.has_value(); });
}

} // namespace kakera::fracture
