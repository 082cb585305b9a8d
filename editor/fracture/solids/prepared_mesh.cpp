#include "fracture/solids/prepared_mesh.hpp"

#include "authoring/meshes.hpp"
#include "fracture/solids/cavities.hpp"
#include "fracture/solids/touching.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace kakera::fracture {
namespace {

void weld_faces(PreparedMesh& prepared, const Mesh& mesh, const Settings& settings) {
  std::vector<vec3> positions(mesh.vertices.size());
  // Adding zero turns -0 into 0.
  std::ranges::transform(mesh.vertices, positions.begin(),
                         [](const Vertex& v) { return to_glm(v.position) + vec3(0); });
  std::vector<std::uint32_t> welded(mesh.indices.size());
  meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), welded.size(), positions.data(),
                                    positions.size(), sizeof(vec3), sizeof(vec3));
  prepared.points.assign(positions.begin(), positions.end());
  prepared.faces.reserve(welded.size() / 3);
  for (const Section& section : mesh.sections) {
    for (std::uint32_t i = section.indices.first; i < section.indices.first + section.indices.count; i += 3) {
      const Face face{{welded[i], welded[i + 1], welded[i + 2]},
                      {mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]},
                      section.material};
      const auto [a, b, c] = face.points;
      if (std::ranges::count(settings.unbroken_parts, mesh.vertices[face.vertices[0]].piece) > 0) {
        continue;
      }
      // A triangle whose three points merely lie on a line stays, since it may be what closes the surface.
      if (a == b || b == c || c == a || !is_place(positions[a]) || !is_place(positions[b]) || !is_place(positions[c])) {
        ++prepared.repairs.degenerate;
      } else {
        prepared.faces.push_back(face);
      }
    }
  }
}

void remove_duplicates(PreparedMesh& prepared) {
  std::vector<std::uint32_t> lowest(prepared.faces.size());
  std::ranges::transform(prepared.faces, lowest.begin(),
                         [](const Face& face) { return std::ranges::min(face.points); });
  const Buckets by_lowest(lowest, prepared.points.size());
  std::vector<std::pair<Triangle, std::uint32_t>> sorted;
  for (std::uint32_t point = 0; point < prepared.points.size(); ++point) {
    sorted.clear();
    for (const std::uint32_t face : by_lowest[point]) {
      std::ranges::sort(sorted.emplace_back(prepared.faces[face].points, face).first);
    }
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i].first == sorted[i - 1].first) {
        prepared.faces[sorted[i].second].points[0] = none;
      }
    }
  }
  prepared.repairs.duplicates += std::erase_if(prepared.faces, [](const Face& face) { return face.points[0] == none; });
}

/// Flips the faces whose winding disagrees with most of their connected component.
void unify_winding(PreparedMesh& prepared) {
  const auto corners = corners_of(prepared.faces);
  const auto twins = pair_edges(corners, prepared.points.size(), true);
  std::vector<std::int8_t> sides(prepared.faces.size(), 0);
  std::vector<std::uint32_t> reached;
  for (std::uint32_t first = 0; first < sides.size(); ++first) {
    if (sides[first] != 0) {
      continue;
    }
    sides[first] = 1;
    reached = {first};
    std::int64_t vote = 0;
    for (std::size_t done = 0; done < reached.size(); ++done) {
      const std::uint32_t face = reached[done];
      vote += sides[face];
      for (std::uint32_t edge = 3 * face; edge < 3 * face + 3; ++edge) {
        if (const std::uint32_t twin = twins[edge]; twin != none && sides[twin / 3] == 0) {
          sides[twin / 3] = static_cast<std::int8_t>(corners[twin] == corners[edge] ? -sides[face] : sides[face]);
          reached.push_back(twin / 3);
        }
      }
    }
    for (const std::uint32_t face : reached) {
      if ((sides[face] > 0) != (vote >= 0)) {
        prepared.faces[face].flip();
        ++prepared.repairs.flipped;
      }
    }
  }
}

void find_parts(PreparedMesh& prepared) {
  Topology topology(std::move(prepared.twins));
  std::vector<dvec3> points(topology.fan_count);
  for (std::uint32_t corner = 0; corner < topology.fans.size(); ++corner) {
    std::uint32_t& point = prepared.faces[corner / 3].points[corner % 3];
    points[topology.fans[corner]] = prepared.points[point];
    point = topology.fans[corner];
  }
  prepared.points = std::move(points);
  prepared.twins = std::move(topology.twins);
  prepared.parts.assign(topology.island_count, {});
  for (std::uint32_t index = 0; index < prepared.faces.size(); ++index) {
    const Face& face = prepared.faces[index];
    Part& part = prepared.parts[topology.islands[index]];
    part.faces.push_back(index);
    const dvec3 cross = prepared.cross(face);
    part.area += glm::length(cross) / 2;
    part.volume += glm::dot(prepared.corner(face, 0) - prepared.corner(prepared.faces[part.faces[0]], 0), cross) / 6;
    for (std::size_t i = 0; i < 3; ++i) {
      part.closed = part.closed && prepared.twins[3 * index + i] != none;
      part.low = glm::min(part.low, prepared.corner(face, i));
      part.high = glm::max(part.high, prepared.corner(face, i));
    }
  }
}

/// Returns each hole as its boundary loop, wound as a face across it would be.
std::vector<std::vector<std::uint32_t>> find_holes(const PreparedMesh& prepared) {
  std::vector<std::uint32_t> following(prepared.points.size(), none);
  for (std::uint32_t edge = 0; edge < prepared.twins.size(); ++edge) {
    if (prepared.twins[edge] == none) {
      following[prepared.faces[edge / 3].points[next_of(edge) % 3]] = prepared.faces[edge / 3].points[edge % 3];
    }
  }
  std::vector<std::vector<std::uint32_t>> holes;
  for (std::uint32_t first = 0; first < following.size(); ++first) {
    if (following[first] != none) {
      auto& hole = holes.emplace_back();
      for (std::uint32_t point = first; following[point] != none; point = std::exchange(following[point], none)) {
        hole.push_back(point);
      }
    }
  }
  return holes;
}

/// Triangulates the hole in its best-fit plane, so that the fill never spans a notch in its outline.
bool fill_hole(PreparedMesh& prepared, std::span<const std::uint32_t> hole) {
  dvec3 normal(0);
  for (std::size_t i = 2; i < hole.size(); ++i) {
    normal += prepared.cross({{hole[0], hole[i - 1], hole[i]}});
  }
  if (glm::length(normal) == 0) {
    return false;
  }
  const dvec3 across = glm::normalize(prepared.points[hole[1]] - prepared.points[hole[0]]);
  const dvec3 up = glm::cross(glm::normalize(normal), across);
  std::vector<glm::dvec2> flat;
  std::vector<Edge> edges;
  for (std::uint32_t i = 0; i < hole.size(); ++i) {
    flat.emplace_back(glm::dot(prepared.points[hole[i]], glm::cross(up, glm::normalize(normal))),
                      glm::dot(prepared.points[hole[i]], up));
    edges.push_back({i, static_cast<std::uint32_t>((i + 1) % hole.size())});
  }
  const auto triangles = fill_loops(flat, edges);
  for (const Triangle& triangle : triangles.value_or(std::vector<Triangle>())) {
    prepared.faces.push_back({.points = {hole[triangle[0]], hole[triangle[1]], hole[triangle[2]]}, .inner = true});
  }
  return triangles.has_value();
}

} // namespace

std::vector<std::uint32_t> corners_of(std::span<const Face> faces) {
  std::vector<std::uint32_t> corners(3 * faces.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    const auto [a, b, c] = faces[face].points;
    corners[3 * face] = a;
    corners[3 * face + 1] = b;
    corners[3 * face + 2] = c;
  }
  return corners;
}

void PreparedMesh::find_twins() { twins = pair_edges(corners_of(faces), points.size(), false); }

PreparedMesh PreparedMesh::only(const Part& part, std::vector<std::uint32_t>& old_points) const {
  PreparedMesh own;
  own.faces.reserve(part.faces.size());
  for (const std::uint32_t face : part.faces) {
    own.faces.push_back(faces[face]);
  }
  std::vector<std::uint32_t> corners = corners_of(own.faces);
  old_points = renumber_points(corners);
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    own.faces[corner / 3].points[corner % 3] = corners[corner];
  }
  own.points.resize(old_points.size());
  std::ranges::transform(old_points, own.points.begin(), [&](std::uint32_t point) { return points[point]; });
  own.parts = {part};
  std::iota(own.parts[0].faces.begin(), own.parts[0].faces.end(), 0);
  own.low = part.low;
  own.high = part.high;
  return own;
}

PreparedMesh::PreparedMesh(const Mesh& mesh, const Settings& settings) {
  weld_faces(*this, mesh, settings);
  find_twins();
  if (std::ranges::find(twins, none) != twins.end()) {
    separate_touching_solids(*this, mesh);
    remove_duplicates(*this);
    unify_winding(*this);
    find_twins();
  }
  find_parts(*this);
  const auto holes = find_holes(*this);
  repairs.holes = holes.size();
  if (settings.cut.mode == CutMode::Solid && !holes.empty()) {
    for (const auto& hole : holes) {
      repairs.filled += hole.size() >= 3 && fill_hole(*this, hole) ? 1 : 0;
    }
    find_twins();
    find_parts(*this);
  }
  for (Part& part : parts) {
    part.solid = settings.cut.mode != CutMode::Shell && part.closed && has_volume(part.volume, part.area);
  }
  resolve_cavities(*this);
  std::erase_if(parts, [](const Part& part) { return part.area == 0; });
  for (Part& part : parts) {
    // A fill that made no solid, as across a flat pane, is not wanted in its wall.
    std::erase_if(part.faces, [&](std::uint32_t face) { return !part.solid && faces[face].inner; });
    low = glm::min(low, part.low);
    high = glm::max(high, part.high);
  }
}

} // namespace kakera::fracture
