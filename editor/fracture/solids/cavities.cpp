#include "fracture/solids/cavities.hpp"

#include <algorithm>
#include <utility>

namespace kakera::fracture {
namespace {

constexpr std::size_t max_probes = 8;

struct Boundary {
  Part* part = nullptr;
  bool faces_inward = false; ///< This is how the file wound it.
  Part* cavity_of = nullptr;
};

/// Tests the winding number, which is the solid angle that the part fills as seen from the point.
bool contains_point(const PreparedMesh& prepared, const Part& part, dvec3 point) {
  double half_angle = 0;
  for (const std::uint32_t index : part.faces) {
    const Face& face = prepared.faces[index];
    const dvec3 a = prepared.corner(face, 0) - point;
    const dvec3 b = prepared.corner(face, 1) - point;
    const dvec3 c = prepared.corner(face, 2) - point;
    const dvec3 l(glm::length(a), glm::length(b), glm::length(c));
    half_angle += std::atan2(glm::dot(a, glm::cross(b, c)),
                             l.x * l.y * l.z + glm::dot(a, b) * l.z + glm::dot(b, c) * l.x + glm::dot(c, a) * l.y);
  }
  return std::abs(half_angle) > pi;
}

bool contains_bounds(const Part& outer, const Part& inner) {
  return glm::min(outer.low, inner.low) == outer.low && glm::max(outer.high, inner.high) == outer.high;
}

/// The probes lie just under the inner part's surface, since that surface may touch the outer part's.
bool contains_part(const PreparedMesh& prepared, const Part& outer, const Part& inner) {
  const double depth = 0.01 * inner.volume / inner.area;
  const std::size_t probes = std::min(max_probes, inner.faces.size());
  for (std::size_t probe = 0; probe < probes; ++probe) {
    const Face& face = prepared.faces[inner.faces[probe * inner.faces.size() / probes]];
    const dvec3 cross = prepared.cross(face);
    const dvec3 middle = (prepared.corner(face, 0) + prepared.corner(face, 1) + prepared.corner(face, 2)) / 3.0;
    if (glm::length(cross) > 0 && !contains_point(prepared, outer, middle - glm::normalize(cross) * depth)) {
      return false;
    }
  }
  return true;
}

/// Returns the solid in which the boundary is a cavity, or null. `larger` is sorted by falling volume.
Part* solid_around(const PreparedMesh& prepared, const Boundary& boundary, std::span<const Boundary> larger) {
  for (std::size_t i = larger.size(); i-- > 0;) {
    const Boundary& outer = larger[i];
    if (contains_bounds(*outer.part, *boundary.part) && contains_part(prepared, *outer.part, *boundary.part)) {
      // Whatever lies in a cavity is a solid, and so is a part that faces outward in another that does.
      const bool cavity = outer.cavity_of == nullptr && (boundary.faces_inward || outer.faces_inward);
      return cavity ? outer.part : nullptr;
    }
  }
  return nullptr;
}

} // namespace

void resolve_cavities(PreparedMesh& prepared) {
  std::vector<Boundary> boundaries;
  for (Part& part : prepared.parts) {
    if (part.solid) {
      boundaries.push_back({&part, part.volume < 0});
    }
  }
  if (std::ranges::none_of(boundaries, &Boundary::faces_inward)) {
    return;
  }
  std::ranges::stable_sort(boundaries, {}, [](const Boundary& each) { return -std::abs(each.part->volume); });
  for (std::size_t i = 0; i < boundaries.size(); ++i) {
    boundaries[i].cavity_of = solid_around(prepared, boundaries[i], std::span(boundaries).first(i));
  }

  std::ranges::sort(boundaries, {}, &Boundary::part);
  for (const auto& [part, faces_inward, cavity_of] : boundaries) {
    if (faces_inward != (cavity_of != nullptr)) {
      for (const std::uint32_t face : part->faces) {
        prepared.faces[face].flip();
      }
      part->volume = -part->volume;
      prepared.repairs.flipped += part->faces.size();
    }
  }
  for (const auto& [part, faces_inward, cavity_of] : boundaries) {
    if (cavity_of != nullptr) {
      cavity_of->faces.insert(cavity_of->faces.end(), part->faces.begin(), part->faces.end());
      cavity_of->area += std::exchange(part->area, 0);
      cavity_of->volume += part->volume;
      ++prepared.repairs.hollows;
    }
  }
  prepared.find_twins();
}

} // namespace kakera::fracture
