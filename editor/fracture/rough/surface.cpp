#include "fracture/rough/rough_cut.hpp"

#include <algorithm>
#include <numeric>

namespace kakera::fracture {
namespace {

/// These are multiples of the spacing. No edge of the subdivided surface is longer than the first, and a crack keeps
/// no point that is closer than the second to its neighbour.
constexpr double longest_edge = 1.4;
constexpr double shortest_step = 0.55;

class Subdivider {
public:
  explicit Subdivider(RoughPart& part) : part_(part) {}

  /// Whether an edge is halved depends on its length alone, so the faces on both sides agree.
  void add(const Face& face, std::uint32_t source) {
    const auto& points = part_.geometry.points;
    std::array<double, 3> lengths{};
    for (std::size_t i = 0; i < 3; ++i) {
      lengths[i] = glm::distance(points[face.points[i]], points[face.points[(i + 1) % 3]]);
    }
    const std::size_t side = std::ranges::max_element(lengths) - lengths.begin();
    if (lengths[side] <= longest_edge * part_.spacing) {
      part_.fine.faces.push_back(face);
      return;
    }
    const std::uint32_t from = face.points[side];
    const std::uint32_t to = face.points[(side + 1) % 3];
    const std::uint32_t tip = face.points[(side + 2) % 3];
    const std::uint32_t middle = middle_of(from, to);
    add({.points = {from, middle, tip}, .material = face.material, .inner = face.inner, .source = source}, source);
    add({.points = {middle, to, tip}, .material = face.material, .inner = face.inner, .source = source}, source);
  }

private:
  std::uint32_t middle_of(std::uint32_t a, std::uint32_t b) {
    const auto [entry, added] = middles_.try_emplace(edge_key(a, b), part_.positions.size());
    if (added) {
      CutGeometry& geometry = part_.geometry;
      part_.positions.push_back((part_.positions[a] + part_.positions[b]) / 2.0);
      geometry.points.push_back((geometry.points[a] + geometry.points[b]) / 2.0);
      geometry.inward.push_back((geometry.inward[a] + geometry.inward[b]) / 2.0F);
    }
    return entry->second;
  }

  RoughPart& part_;
  std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

using Loop = std::vector<std::uint32_t>;

using Polygon = CutSurface::Polygon;

/// Returns the boundary of some polygons that do not overlap.
std::vector<Loop> loops_around(std::span<const Polygon> polygons, const RoughPart& part) {
  std::vector<Edge> edges;
  edges.reserve(4 * polygons.size());
  for (const Polygon& polygon : polygons) {
    const auto corners = part.surface.corners_of(polygon);
    if (corners.empty()) {
      const auto [a, b, c] = part.fine.faces[polygon.face].points;
      edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
      edges.push_back({corners[i].point, corners[i + 1 < corners.size() ? i + 1 : 0].point});
    }
  }
  // An edge within the boundary comes to lie beside the one that runs back along it.
  std::ranges::sort(edges, {}, [](Edge edge) { return edge_key(edge[0], edge[1]); });
  std::multimap<std::uint32_t, std::uint32_t> following;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (const auto [from, to] = edges[i]; i + 1 < edges.size() && edges[i + 1] == Edge{to, from}) {
      ++i;
    } else {
      following.emplace(from, to);
    }
  }
  std::vector<Loop> loops;
  while (!following.empty()) {
    Loop& loop = loops.emplace_back();
    for (auto edge = following.begin(); edge != following.end();) {
      const auto [from, to] = *edge;
      loop.push_back(from);
      following.erase(edge);
      edge = following.find(to);
    }
  }
  return loops;
}

/// Undoes the subdivision, once the cracks have been found.
class Restorer {
public:
  explicit Restorer(RoughPart& part) : part_(part), uses_(part.positions.size(), Use::Needed) {
    std::fill(uses_.begin(), uses_.begin() + std::ssize(part.fine.points), Use::Dropped);
    for (const Face& source : part.sources) {
      for (const std::uint32_t point : source.points) {
        uses_[point] = Use::Needed;
      }
    }
    part.point_sources.assign(uses_.size(), {none, none});
    std::size_t point = part.fine.points.size();
    for (const Outlines::Origin& origin : part.outlines.origins) {
      const std::uint32_t source = part.fine.faces[origin.face].source;
      const std::uint32_t twin = origin.edge == none ? none : part.fine.twins[origin.edge];
      const std::uint32_t beyond = twin == none ? none : part.fine.faces[twin / 3].source;
      part.point_sources[point] = {source, beyond};
      uses_[point++] = source != none && source == beyond ? Use::Undecided : Use::Needed;
    }
  }

  void run(const Task& task) {
    // The polygons of one source follow each other.
    std::vector<Polygon> polygons = std::exchange(part_.surface.polygons, {});
    for (auto first = polygons.begin(); first != polygons.end();) {
      const std::uint32_t source = part_.fine.faces[first->face].source;
      const auto end = std::find_if(first, polygons.end(),
                                    [&](const Polygon& each) { return part_.fine.faces[each.face].source != source; });
      task.check();
      if (source == none) {
        part_.surface.polygons.insert(part_.surface.polygons.end(), first, end);
      } else {
        restore(part_.sources[source], {first, end});
      }
      first = end;
    }
    shorten_outlines();
    part_.crack_points = part_.outlines.origins.size() - std::ranges::count(uses_, Use::Skipped);
  }

private:
  /// A point where a crack crosses the subdivision is undecided at first, and is then kept or skipped.
  enum class Use : std::uint8_t { Needed, Dropped, Undecided, Kept, Skipped };

  struct Region {
    std::uint32_t cell;
    std::vector<Loop> loops;
    std::optional<std::vector<Triangle>> triangles;
  };

  bool is_used(std::uint32_t point) const { return uses_[point] == Use::Needed || uses_[point] == Use::Kept; }

  void thin_out(Loop& loop) {
    std::erase_if(loop, [&](std::uint32_t point) { return uses_[point] == Use::Dropped; });
    std::ranges::rotate(loop, std::ranges::find_if(loop, [&](std::uint32_t point) { return is_used(point); }));
    const auto apart = [&](std::size_t a, std::size_t b) {
      return glm::distance(part_.unwarped(loop[a]), part_.unwarped(loop[b % loop.size()])) >
             shortest_step * part_.spacing;
    };
    std::size_t last = 0;
    std::size_t next = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      if (uses_[loop[i]] == Use::Undecided) {
        for (next = std::max(next, i); next < loop.size() && uses_[loop[next]] == Use::Undecided;) {
          ++next;
        }
        uses_[loop[i]] = apart(last, i) && apart(i, next) ? Use::Kept : Use::Skipped;
      }
      last = is_used(loop[i]) ? i : last;
    }
  }

  /// Gives the weights of the source's second and third corners.
  glm::dvec2 weights_in(const Face& source, std::uint32_t point) const {
    const dvec3 origin = part_.positions[source.points[0]];
    const dvec3 u = part_.positions[source.points[1]] - origin;
    const dvec3 v = part_.positions[source.points[2]] - origin;
    const dvec3 offset = part_.positions[point] - origin;
    const dvec3 normal = glm::cross(u, v);
    const double area = glm::dot(normal, normal);
    if (area <= 1e-20 * glm::dot(u, u) * glm::dot(v, v)) {
      return {0, 0};
    }
    return glm::dvec2(glm::dot(glm::cross(offset, v), normal), glm::dot(glm::cross(u, offset), normal)) / area;
  }

  bool triangulate(const Face& source, Region& region) const {
    std::vector<Edge> outline;
    for (Loop loop : region.loops) {
      std::erase_if(loop, [&](std::uint32_t point) { return !is_used(point); });
      if (loop.size() < 3) {
        return false;
      }
      for (std::size_t i = 0; i < loop.size(); ++i) {
        outline.push_back({loop[i], loop[(i + 1) % loop.size()]});
      }
    }
    const auto [a, b, c] = source.points;
    const auto& at = part_.positions;
    const dvec3 normal = glm::cross(at[b] - at[a], at[c] - at[a]);
    region.triangles = glm::length(normal) > 0 ? fill_wall(outline, normal, at) : std::nullopt;
    return region.triangles.has_value();
  }

  /// A source that has no area cannot be triangulated by its shape, and any triangles that close it will do.
  static std::vector<Triangle> fans_of(const std::vector<Loop>& loops) {
    std::vector<Triangle> triangles;
    for (const Loop& loop : loops) {
      for (std::size_t i = 2; i < loop.size(); ++i) {
        triangles.push_back({loop[0], loop[i - 1], loop[i]});
      }
    }
    return triangles;
  }

  void add_triangle(Polygon like, const Triangle& points, const Triangle& vertices) {
    CutSurface& surface = part_.surface;
    surface.polygons.push_back({like.face, like.cell, static_cast<std::uint32_t>(surface.corners.size()), 3});
    for (std::size_t i = 0; i < 3; ++i) {
      surface.corners.push_back({points[i], vertices[i]});
    }
  }

  void restore(const Face& source, std::span<Polygon> polygons) {
    if (std::ranges::adjacent_find(polygons, std::not_equal_to(), &Polygon::cell) == polygons.end()) {
      return add_triangle(polygons[0], source.points, source.vertices);
    }
    std::ranges::sort(polygons, {}, &Polygon::cell);
    std::vector<Region> regions;
    for (auto first = polygons.begin(); first != polygons.end();) {
      const auto own = std::ranges::equal_range(polygons, first->cell, {}, &Polygon::cell);
      for (Loop& loop : regions.emplace_back(Region{first->cell, loops_around(own, part_)}).loops) {
        thin_out(loop);
      }
      first = own.end();
    }
    if (!std::ranges::all_of(regions, [&](Region& region) { return triangulate(source, region); })) {
      // Skipping points made two cracks cross, or left nothing of a region.
      for (Region& region : regions) {
        for (const Loop& loop : region.loops) {
          for (const std::uint32_t point : loop) {
            uses_[point] = uses_[point] == Use::Skipped ? Use::Kept : uses_[point];
          }
        }
        if (!triangulate(source, region)) {
          region.triangles = fans_of(region.loops);
        }
      }
    }
    std::unordered_map<std::uint32_t, std::uint32_t> vertices;
    for (std::size_t i = 0; i < 3; ++i) {
      vertices[source.points[i]] = source.vertices[i];
    }
    for (const Region& region : regions) {
      for (const Triangle& triangle : *region.triangles) {
        Triangle own = source.vertices;
        for (std::size_t i = 0; i < 3 && source.vertices[0] != none; ++i) {
          const auto [entry, added] = vertices.try_emplace(triangle[i]);
          if (added) {
            const glm::dvec2 weights = weights_in(source, triangle[i]);
            entry->second = add_blended_vertex(part_.geometry, source.vertices, {1 - weights.x - weights.y, weights});
          }
          own[i] = entry->second;
        }
        add_triangle({polygons[0].face, region.cell}, triangle, own);
      }
    }
  }

  void shorten_outlines() {
    std::vector<std::uint32_t> following(uses_.size());
    for (auto& [wall, edges] : part_.outlines.edges) {
      for (const auto [from, to] : edges) {
        following[from] = to;
      }
      std::erase_if(edges, [&](const Edge& edge) { return uses_[edge[0]] == Use::Skipped; });
      for (Edge& edge : edges) {
        while (uses_[edge[1]] == Use::Skipped) {
          edge[1] = following[edge[1]];
        }
      }
    }
  }

  RoughPart& part_;
  std::vector<Use> uses_;
};

} // namespace

void subdivide(RoughPart& part, const Task& task) {
  for (std::uint32_t point = 0; point < part.positions.size(); ++point) {
    part.geometry.points.push_back(part.unwarped(point));
  }
  Subdivider subdivider(part);
  part.fine.faces.reserve(part.sources.size());
  for (std::uint32_t source = 0; source < part.sources.size(); ++source) {
    task.check();
    subdivider.add(part.sources[source], source);
  }
  part.warp.apply_to_all(part.geometry.points);
  PreparedMesh& fine = part.fine;
  fine.points = part.positions;
  fine.find_twins();
  fine.parts = {{.faces = std::vector<std::uint32_t>(fine.faces.size()), .solid = part.solid}};
  std::iota(fine.parts[0].faces.begin(), fine.parts[0].faces.end(), 0);
}

void cut_surface(RoughPart& part, const Task& task, int threads) {
  const PreparedMesh& fine = part.fine;
  const auto point_cells = part.cells.cells_at(part.geometry.points, task, threads);
  part.surface =
      clip_surface(fine, fine.parts[0], part.cells, point_cells, part.geometry, part.outlines, task, threads);
  for (const Outlines::Origin& origin : part.outlines.origins) {
    const Face& face = fine.faces[origin.face];
    part.positions.push_back(glm::dmat3(fine.corner(face, 0), fine.corner(face, 1), fine.corner(face, 2)) *
                             origin.barycentric);
  }
  Restorer(part).run(task);
}

} // namespace kakera::fracture
