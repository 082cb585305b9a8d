#include "fracture/body.hpp"

#include "shards/buckets.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

namespace kakera::fracture {
namespace {

void take_faces(Body& body, const Mesh& mesh, const Settings& settings) {
  std::vector<vec3> places(mesh.vertices.size());
  // Adding zero turns -0 into 0.
  std::ranges::transform(mesh.vertices, places.begin(), [](const Vertex& v) { return to_glm(v.position) + vec3(0); });
  std::vector<std::uint32_t> welded(mesh.indices.size());
  meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), welded.size(), places.data(), places.size(),
                                    sizeof(vec3), sizeof(vec3));
  body.points.assign(places.begin(), places.end());
  body.faces.reserve(welded.size() / 3);
  for (const Section& section : mesh.sections) {
    for (std::uint32_t i = section.indices.first; i < section.indices.first + section.indices.count; i += 3) {
      const Face face{{welded[i], welded[i + 1], welded[i + 2]},
                      {mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]},
                      section.material};
      const auto [a, b, c] = face.points;
      if (std::ranges::count(settings.unbroken_parts, mesh.vertices[face.looks[0]].piece) > 0) {
        continue;
      }
      // A triangle whose three points merely lie on a line stays, since it may be what closes the surface.
      if (a == b || b == c || c == a || !is_place(places[a]) || !is_place(places[b]) || !is_place(places[c])) {
        ++body.findings.flat;
      } else {
        body.faces.push_back(face);
      }
    }
  }
}

void drop_doubles(Body& body) {
  std::vector<std::uint32_t> lowest(body.faces.size());
  std::ranges::transform(body.faces, lowest.begin(), [](const Face& face) { return std::ranges::min(face.points); });
  const Buckets by_lowest(lowest, body.points.size());
  std::vector<std::pair<Triangle, std::uint32_t>> sorted;
  for (std::uint32_t point = 0; point < body.points.size(); ++point) {
    sorted.clear();
    for (const std::uint32_t face : by_lowest[point]) {
      std::ranges::sort(sorted.emplace_back(body.faces[face].points, face).first);
    }
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i].first == sorted[i - 1].first) {
        body.faces[sorted[i].second].points[0] = none;
      }
    }
  }
  body.findings.doubled = std::erase_if(body.faces, [](const Face& face) { return face.points[0] == none; });
}

/// Turns the faces that disagree with most of those that they hang together with.
void wind_alike(Body& body) {
  const auto corners = corners_of(body.faces);
  const auto twins = pair_edges(corners, body.points.size(), true);
  std::vector<std::int8_t> sides(body.faces.size(), 0);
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
        body.faces[face].flip();
        ++body.findings.turned;
      }
    }
  }
}

void find_parts(Body& body) {
  Topology topology(corners_of(body.faces), body.points.size());
  std::vector<dvec3> points(topology.fan_count);
  for (std::uint32_t corner = 0; corner < topology.fans.size(); ++corner) {
    std::uint32_t& point = body.faces[corner / 3].points[corner % 3];
    points[topology.fans[corner]] = body.points[point];
    point = topology.fans[corner];
  }
  body.points = std::move(points);
  body.twins = std::move(topology.twins);
  body.parts.assign(topology.island_count, {});
  for (std::uint32_t index = 0; index < body.faces.size(); ++index) {
    const Face& face = body.faces[index];
    Part& part = body.parts[topology.islands[index]];
    part.faces.push_back(index);
    part.area += glm::length(body.cross(face)) / 2;
    part.volume += glm::dot(body.corner(face, 0) - body.corner(body.faces[part.faces[0]], 0), body.cross(face)) / 6;
    for (std::size_t i = 0; i < 3; ++i) {
      part.closed = part.closed && body.twins[3 * index + i] != none;
      part.low = glm::min(part.low, body.corner(face, i));
      part.high = glm::max(part.high, body.corner(face, i));
    }
  }
}

/// Each as the points around it, the way that a face across it would be wound.
std::vector<std::vector<std::uint32_t>> find_holes(const Body& body) {
  std::vector<std::uint32_t> following(body.points.size(), none);
  for (std::uint32_t edge = 0; edge < body.twins.size(); ++edge) {
    if (body.twins[edge] == none) {
      following[body.faces[edge / 3].points[next_of(edge) % 3]] = body.faces[edge / 3].points[edge % 3];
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

/// Fills it as seen from its front, so that the fill never spans a notch in its outline.
bool fill_hole(Body& body, std::span<const std::uint32_t> hole) {
  dvec3 normal(0);
  for (std::size_t i = 2; i < hole.size(); ++i) {
    normal += body.cross({{hole[0], hole[i - 1], hole[i]}});
  }
  if (glm::length(normal) == 0) {
    return false;
  }
  const dvec3 across = glm::normalize(body.points[hole[1]] - body.points[hole[0]]);
  const dvec3 up = glm::cross(glm::normalize(normal), across);
  std::vector<glm::dvec2> flat;
  std::vector<Edge> edges;
  for (std::uint32_t i = 0; i < hole.size(); ++i) {
    flat.emplace_back(glm::dot(body.points[hole[i]], glm::cross(up, glm::normalize(normal))),
                      glm::dot(body.points[hole[i]], up));
    edges.push_back({i, static_cast<std::uint32_t>((i + 1) % hole.size())});
  }
  const auto triangles = fill_loops(flat, edges);
  for (const Triangle& triangle : triangles.value_or(std::vector<Triangle>())) {
    body.faces.push_back({.points = {hole[triangle[0]], hole[triangle[1]], hole[triangle[2]]}, .inner = true});
  }
  return triangles.has_value();
}

/// By the angle that the part fills, as seen from the point.
bool encloses(const Body& body, const Part& part, dvec3 point) {
  double angle = 0;
  for (const std::uint32_t index : part.faces) {
    const Face& face = body.faces[index];
    const dvec3 a = body.corner(face, 0) - point;
    const dvec3 b = body.corner(face, 1) - point;
    const dvec3 c = body.corner(face, 2) - point;
    const dvec3 l(glm::length(a), glm::length(b), glm::length(c));
    angle += std::atan2(glm::dot(a, glm::cross(b, c)),
                        l.x * l.y * l.z + glm::dot(a, b) * l.z + glm::dot(b, c) * l.x + glm::dot(c, a) * l.y);
  }
  return angle > pi;
}

/// A closed part that faces inward is a hollow in the solid around it or, with none around it, is inside out.
void settle_inverted(Body& body) {
  bool turned = false;
  for (Part& part : body.parts) {
    if (!part.solid || part.volume > 0) {
      continue;
    }
    const auto holder = std::ranges::find_if(body.parts, [&](const Part& other) {
      return other.solid && other.volume > -part.volume && glm::min(other.low, part.low) == other.low &&
             glm::max(other.high, part.high) == other.high &&
             encloses(body, other, body.corner(body.faces[part.faces[0]], 0));
    });
    if (holder != body.parts.end()) {
      holder->faces.insert(holder->faces.end(), part.faces.begin(), part.faces.end());
      holder->area += std::exchange(part.area, 0);
      holder->volume += part.volume;
      ++body.findings.hollows;
    } else {
      std::ranges::for_each(part.faces, [&](std::uint32_t face) { body.faces[face].flip(); });
      part.volume = -part.volume;
      body.findings.turned += part.faces.size();
      turned = true;
    }
  }
  if (turned) {
    body.twins = pair_edges(corners_of(body.faces), body.points.size(), false);
  }
}

} // namespace

std::vector<std::uint32_t> corners_of(std::span<const Face> faces) {
  std::vector<std::uint32_t> corners(3 * faces.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    std::ranges::copy(faces[face].points, &corners[3 * face]);
  }
  return corners;
}

Body::Body(const Mesh& mesh, const Settings& settings) {
  take_faces(*this, mesh, settings);
  const auto clean_twins = pair_edges(corners_of(faces), points.size(), false);
  if (std::ranges::find(clean_twins, none) != clean_twins.end()) {
    drop_doubles(*this);
    wind_alike(*this);
  }
  find_parts(*this);
  const auto holes = find_holes(*this);
  findings.holes = holes.size();
  if (settings.mode == Mode::Solid && !holes.empty()) {
    for (const auto& hole : holes) {
      findings.filled += hole.size() >= 3 && fill_hole(*this, hole) ? 1 : 0;
    }
    find_parts(*this);
  }
  for (Part& part : parts) {
    part.solid = settings.mode != Mode::Shell && part.closed && std::abs(part.volume) > 1e-7 * std::pow(part.area, 1.5);
  }
  settle_inverted(*this);
  std::erase_if(parts, [](const Part& part) { return part.area == 0; });
  for (Part& part : parts) {
    // A fill that made no solid, as across a flat pane, is not wanted in its wall.
    std::erase_if(part.faces, [&](std::uint32_t face) { return !part.solid && faces[face].inner; });
    low = glm::min(low, part.low);
    high = glm::max(high, part.high);
  }
}

} // namespace kakera::fracture
