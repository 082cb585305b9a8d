#include "fracture/solids/clipping.hpp"

#include "authoring/parameters.hpp"
#include "fracture/solids/face_splitting.hpp"
#include "platform/parallel.hpp"

#include <algorithm>
#include <memory_resource>

namespace kakera::fracture {
namespace {

/// One thread splits this many faces at a time.
constexpr std::size_t batch_faces = 2048;

std::vector<SplitFaces> split_part(const PreparedMesh& prepared, const Part& part, const Cells& cells,
                                   std::span<const dvec3> points, std::span<const std::uint32_t> point_cells,
                                   const Task& task, int threads) {
  std::vector<SplitFaces> batches((part.faces.size() + batch_faces - 1) / batch_faces);
  in_parallel(batches.size(), threads, task, [&](std::size_t batch) {
    const auto rest = std::span(part.faces).subspan(batch * batch_faces);
    batches[batch] =
        split_faces(prepared, rest.first(std::min(batch_faces, rest.size())), cells, points, point_cells, task);
  });
  return batches;
}

template <class Count>
std::size_t total(std::span<const SplitFaces> batches, const Count& count) {
  std::size_t sum = 0;
  for (const SplitFaces& batch : batches) {
    sum += count(batch);
  }
  return sum;
}

/// Joins split faces into one surface, in which the two faces of an edge share the points on it.
class Joiner {
public:
  Joiner(const PreparedMesh& prepared, bool solid, CutGeometry& geometry, Outlines& outlines)
      : prepared_(prepared), solid_(solid), geometry_(geometry), outlines_(outlines) {}

  CutSurface run(std::vector<SplitFaces> batches) {
    CutSurface surface;
    surface.polygons.reserve(total(batches, [](const auto& each) { return each.surface.polygons.size(); }));
    surface.corners.reserve(total(batches, [](const auto& each) { return each.surface.corners.size(); }));
    const std::size_t points = total(batches, [](const auto& each) { return each.points.size(); });
    on_edges_.reserve(points / 2);
    outlines_.origins.reserve(points);
    for (SplitFaces& batch : batches) {
      add(std::exchange(batch, {}), surface);
    }
    return surface;
  }

private:
  struct Key {
    std::uint32_t edge;
    std::uint64_t cells;
    bool operator==(const Key&) const = default;
  };

  struct KeyHash {
    std::size_t operator()(const Key& key) const noexcept { return key.edge + key.cells * 0x9E3779B1U; }
  };

  void add(const SplitFaces& batch, CutSurface& surface) {
    std::vector<CutSurface::Corner> made(batch.points.size());
    std::ranges::transform(batch.points, made.begin(), [&](const auto& point) { return corner_for(point); });
    const auto placed = [&](CutSurface::Corner corner) {
      return corner.point < SplitFaces::first_new_point ? corner : made[corner.point - SplitFaces::first_new_point];
    };
    for (const CutSurface::Polygon& polygon : batch.surface.polygons) {
      surface.polygons.emplace_back(polygon).first_corner += surface.corners.size();
    }
    std::ranges::transform(batch.surface.corners, std::back_inserter(surface.corners), placed);
    if (solid_) {
      for (const auto& [wall, edge] : batch.cracks) {
        outlines_.edges[wall].push_back({placed({edge[0]}).point, placed({edge[1]}).point});
      }
    }
  }

  CutSurface::Corner corner_for(const SplitFaces::Point& point) {
    const std::uint32_t edge = point.origin.edge;
    if (edge == none || prepared_.twins[edge] == none) {
      return {add_point(point), add_vertex(point)};
    }
    const std::uint32_t twin = prepared_.twins[edge];
    const auto [entry, added] = on_edges_.try_emplace({std::min(edge, twin), point.cells});
    if (added) {
      return entry->second = {add_point(point), add_vertex(point)};
    }
    const auto vertex_at = [&](std::uint32_t corner) { return prepared_.faces[corner / 3].vertices[corner % 3]; };
    const bool is_seam = vertex_at(edge) != vertex_at(next_of(twin)) || vertex_at(twin) != vertex_at(next_of(edge));
    return {entry->second.point, is_seam ? add_vertex(point) : entry->second.vertex};
  }

  std::uint32_t add_point(const SplitFaces::Point& point) {
    auto& points = geometry_.points;
    auto& inward = geometry_.inward;
    const auto number = static_cast<std::uint32_t>(points.size());
    const auto [a, b, c] = prepared_.faces[point.origin.face].points;
    if (point.origin.edge == none && solid_) {
      outlines_.crossings[point.cells].push_back({number, glm::cross(points[b] - points[a], points[c] - points[a])});
    }
    inward.push_back(solid_ ? vec3(0) : mat3(inward[a], inward[b], inward[c]) * vec3(point.origin.barycentric));
    points.push_back(point.position);
    outlines_.origins.push_back(point.origin);
    return number;
  }

  std::uint32_t add_vertex(const SplitFaces::Point& point) {
    const Triangle& vertices = prepared_.faces[point.origin.face].vertices;
    return vertices[0] == none ? none : add_blended_vertex(geometry_, vertices, point.origin.barycentric);
  }

  const PreparedMesh& prepared_;
  bool solid_;
  CutGeometry& geometry_;
  Outlines& outlines_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<Key, CutSurface::Corner, KeyHash> on_edges_{&memory_};
};

} // namespace

std::uint32_t add_blended_vertex(CutGeometry& geometry, const Triangle& vertices, dvec3 weights) {
  vec3 normal(0);
  vec2 uv(0);
  glm::vec4 color(0);
  for (int i = 0; i < 3; ++i) {
    const Vertex& from = geometry.vertices[vertices[i]];
    const auto weight = static_cast<float>(weights[i]);
    normal += to_glm(from.normal) * weight;
    uv += to_glm(from.uv) * weight;
    color += glm::vec4(from.color[0], from.color[1], from.color[2], from.color[3]) * (weight / 255);
  }
  const auto color_at = [&](int i) { return geometry.vertices[vertices[i]].color; };
  const bool is_one_color = color_at(0) == color_at(1) && color_at(0) == color_at(2);
  geometry.vertices.push_back(
      {{},
       plain(direction_or(normal, y_axis)),
       plain(uv),
       is_one_color ? color_at(0)
                    : std::array{to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)}});
  return geometry.vertices.size() - 1;
}

CutSurface clip_surface(const PreparedMesh& prepared, const Part& part, const Cells& cells,
                        std::span<const std::uint32_t> point_cells, CutGeometry& geometry, Outlines& outlines,
                        const Task& task, int threads) {
  return Joiner(prepared, part.solid, geometry, outlines)
      .run(split_part(prepared, part, cells, geometry.points, point_cells, task, threads));
}

std::size_t count_crack_points(const PreparedMesh& prepared, const Part& part, const Cells& cells,
                               std::span<const dvec3> points, std::span<const std::uint32_t> point_cells,
                               const Task& task, int threads) {
  // A point on an edge is counted for only one of its faces.
  const auto is_counted = [&](const SplitFaces::Point& point) {
    return point.origin.edge == none || point.origin.edge < prepared.twins[point.origin.edge];
  };
  return total(split_part(prepared, part, cells, points, point_cells, task, threads),
               [&](const SplitFaces& batch) { return std::ranges::count_if(batch.points, is_counted); });
}

} // namespace kakera::fracture
