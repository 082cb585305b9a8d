#include "fracture/contact/lumps.hpp"

#include <CGAL/box_intersection_d.h>

#include <algorithm>

namespace kakera::fracture {
namespace {

using glm::dvec3;

constexpr float gap_fraction = 0.003F; ///< This is a fraction of the model's size.
/// Faces lie face to face when the cosine between their normals is below this.
constexpr float facing_cosine = -0.9F;
/// Below this many boxes, CGAL's plain scan is quicker than its tree.
constexpr std::ptrdiff_t scan_cutoff = 500;

/// This is a box as CGAL wants it.
struct NumberedBox {
  using NT = float;
  using ID = std::uint32_t;

  Aabb box;
  ID number;

  static int dimension() { return 3; }
  NT min_coord(int axis) const { return box.low[axis]; }
  NT max_coord(int axis) const { return box.high[axis]; }
  ID id() const { return number; }
};

Aabb grown(const Aabb& box, float margin) { return {box.low - margin, box.high + margin}; }

bool overlap(const Aabb& a, const Aabb& b) {
  return glm::all(glm::lessThanEqual(a.low, b.high)) && glm::all(glm::lessThanEqual(b.low, a.high));
}

/// Returns the boxes, grown by half the gap, of the facets that come near `other`.
std::vector<NumberedBox> boxes_near(const Lump& lump, const Aabb& other, float gap, std::uint32_t first_number) {
  const Aabb reach = grown(other, gap);
  std::vector<NumberedBox> boxes;
  boxes.reserve(std::min<std::size_t>(lump.facets.size(), scan_cutoff));
  for (std::uint32_t i = 0; i < lump.facets.size(); ++i) {
    const Lump::Facet& facet = lump.facets[i];
    if (overlap(facet.box, reach) && facet.normal != vec3(0)) {
      boxes.push_back({grown(facet.box, gap / 2), first_number + i});
    }
  }
  return boxes;
}

/// This is what is left of a triangle after clipping. Each plane adds at most one corner, but for rounding.
struct ClippedFacet {
  static constexpr std::size_t most_corners = 10;

  std::array<vec3, most_corners> corners;
  std::size_t count = 3;

  /// Keeps what lies on the side of the plane that its normal points away from.
  void clip(vec3 on_plane, vec3 normal) {
    std::array<float, most_corners> heights{};
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      heights[i] = glm::dot(corners[i] - on_plane, normal);
      kept += heights[i] <= 0 ? 1 : 0;
    }
    if (kept == 0 || kept == count) {
      count = kept;
      return;
    }
    const ClippedFacet whole = *this;
    count = 0;
    for (std::size_t i = 0; i < whole.count && count + 2 <= corners.size(); ++i) {
      const std::size_t next = i + 1 == whole.count ? 0 : i + 1;
      const vec3 from = whole.corners[i];
      const vec3 to = whole.corners[next];
      const float from_height = heights[i];
      const float to_height = heights[next];
      if (from_height <= 0) {
        corners[count++] = from;
      }
      if ((from_height <= 0) != (to_height <= 0)) {
        corners[count++] = glm::mix(from, to, from_height / (from_height - to_height));
      }
    }
  }

  /// Returns the area of its shadow along the direction.
  double area_along(vec3 direction) const {
    double sum = 0;
    for (std::size_t i = 2; i < count; ++i) {
      sum += glm::dot(glm::cross(dvec3(corners[i - 1] - corners[0]), dvec3(corners[i] - corners[0])), dvec3(direction));
    }
    return std::abs(sum) / 2;
  }
};

/// Returns the heights of the facet's corners above the plane of `base`.
vec3 heights_over(const Lump::Facet& facet, const Lump::Facet& base) {
  const auto height = [&](std::size_t i) { return glm::dot(facet.corners[i] - base.corners[0], base.normal); };
  return {height(0), height(1), height(2)};
}

/// Whether some of the heights lie above the margin, and some as far below.
bool straddle(vec3 heights, float margin) { return longest(heights) > margin && longest(-heights) > margin; }

/// Returns the part of the facet that lies straight above or below `base`, and no further off than `reach`.
ClippedFacet part_over(const Lump::Facet& facet, const Lump::Facet& base, float reach) {
  const auto& [corners, normal, box] = base;
  ClippedFacet part{{facet.corners[0], facet.corners[1], facet.corners[2]}};
  for (std::size_t i = 0; i < 3 && part.count > 0; ++i) {
    part.clip(corners[i], glm::cross(corners[(i + 1) % 3] - corners[i], normal));
  }
  if (part.count > 0) {
    part.clip(corners[0] + normal * reach, normal);
    part.clip(corners[0] - normal * reach, -normal);
  }
  return part;
}

/// Returns the stretch of the line that a facet covers where it passes through a plane, given its heights above that.
std::pair<float, float> stretch_along(vec3 line, const Corners& corners, vec3 heights, vec3 origin) {
  std::pair<float, float> stretch(INFINITY, -INFINITY);
  for (int i = 0; i < 3; ++i) {
    if (const int next = (i + 1) % 3; (heights[i] <= 0) != (heights[next] <= 0)) {
      const vec3 crossing = glm::mix(corners[i], corners[next], heights[i] / (heights[i] - heights[next]));
      const float along = glm::dot(crossing - origin, line);
      stretch = {std::min(stretch.first, along), std::max(stretch.second, along)};
    }
  }
  return stretch;
}

struct Contact {
  bool touches = false;
  double facing_area = 0;
  double crossing_length = 0; ///< The surfaces pass through each other along lines of this length.

  void add(const Lump::Facet& a, const Lump::Facet& b, float gap) {
    // A face that only stands on another must not cross it by rounding.
    const float sliver = 0.01F * gap;
    const bool facing = glm::dot(a.normal, b.normal) < facing_cosine;
    // Once the lumps are known to touch, only facets that add to a measure matter.
    const float margin = touches && !facing ? sliver : -gap;
    const vec3 of_b = heights_over(b, a);
    if (!straddle(of_b, margin)) {
      return;
    }
    const vec3 of_a = heights_over(a, b);
    if (!straddle(of_a, margin)) {
      return;
    }
    if (facing) {
      facing_area += part_over(b, a, gap).area_along(a.normal);
    } else if (straddle(of_a, sliver) && straddle(of_b, sliver)) {
      const vec3 line = direction_or(glm::cross(a.normal, b.normal), vec3(0));
      const auto [low_a, high_a] = stretch_along(line, a.corners, of_a, a.corners[0]);
      const auto [low_b, high_b] = stretch_along(line, b.corners, of_b, a.corners[0]);
      crossing_length += std::max(std::min(high_a, high_b) - std::max(low_a, low_b), 0.0F);
    }
    touches = touches || part_over(b, a, gap).count > 0 || part_over(a, b, gap).count > 0;
  }
};

Contact contact_between(const Lump& a, const Lump& b, float gap, bool measure) {
  const auto offset = static_cast<std::uint32_t>(a.facets.size());
  std::vector<NumberedBox> of_a = boxes_near(a, b.box, gap, 0);
  Aabb near;
  for (const NumberedBox& each : of_a) {
    near = {glm::min(near.low, each.box.low), glm::max(near.high, each.box.high)};
  }
  Contact contact;
  if (near.empty()) {
    return contact;
  }
  std::vector<NumberedBox> of_b = boxes_near(b, near, gap, offset);
  const auto add = [&](const NumberedBox& in_a, const NumberedBox& in_b) {
    if (measure || !contact.touches) {
      contact.add(a.facets[in_a.number], b.facets[in_b.number - offset], gap);
    }
  };
  CGAL::box_intersection_d(of_a.begin(), of_a.end(), of_b.begin(), of_b.end(), add, scan_cutoff);
  return contact;
}

/// The surfaces must not meet. The winding number tells the inside even of a surface with holes.
bool lies_within(const Lump& inner, const Lump& outer) {
  if (glm::any(glm::lessThan(inner.box.low, outer.box.low)) ||
      glm::any(glm::lessThan(outer.box.high, inner.box.high))) {
    return false;
  }
  const dvec3 point = inner.facets[0].corners[0];
  double half_angles = 0;
  for (const Lump::Facet& facet : outer.facets) {
    const auto toward = [&](std::size_t i) { return glm::normalize(dvec3(facet.corners[i]) - point); };
    const dvec3 a = toward(0);
    const dvec3 b = toward(1);
    const dvec3 c = toward(2);
    half_angles += std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
  }
  return std::abs(half_angles) > pi;
}

} // namespace

void Lump::add(const Corners& corners) {
  const auto& [a, b, c] = corners;
  const dvec3 cross = glm::cross(dvec3(b - a), dvec3(c - a));
  const double length = glm::length(cross);
  const Aabb own{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
  facets.push_back({corners, length > 0 ? vec3(cross / length) : vec3(0), own});
  box = {glm::min(box.low, own.low), glm::max(box.high, own.high)};
  area += length / 2;
  volume += glm::dot(dvec3(a - facets[0].corners[0]), cross) / 6;
}

float touching_gap(std::span<const Lump> lumps) {
  Aabb all;
  for (const Lump& lump : lumps) {
    all.add(lump.box.low);
    all.add(lump.box.high);
  }
  return gap_fraction * longest(all.high - all.low);
}

std::vector<Edge> near_pairs(std::span<const Lump> lumps, float gap) {
  std::vector<NumberedBox> boxes(lumps.size());
  for (std::uint32_t i = 0; i < lumps.size(); ++i) {
    boxes[i] = {grown(lumps[i].box, gap / 2), i};
  }
  std::vector<Edge> pairs;
  const auto add = [&](const NumberedBox& a, const NumberedBox& b) {
    pairs.push_back({std::min(a.number, b.number), std::max(a.number, b.number)});
  };
  CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), add, scan_cutoff);
  std::ranges::sort(pairs);
  return pairs;
}

bool touch(const Lump& a, const Lump& b, float gap) {
  return contact_between(a, b, gap, false).touches || lies_within(a, b) || lies_within(b, a);
}

double contact_area(const Lump& a, const Lump& b, float gap) {
  const double least = double{gap} * gap;
  const Contact contact = contact_between(a, b, gap, true);
  if (!contact.touches) {
    return lies_within(a, b) || lies_within(b, a) ? std::max(std::min(a.area, b.area) / 2, least) : 0;
  }
  // A section's area is its outline's length times its lump's volume over its area, for a rod as for a plate.
  // It is no more than that of a circle.
  const double length = contact.crossing_length;
  const double depth = std::min(std::abs(a.volume) / a.area, std::abs(b.volume) / b.area);
  return std::max({contact.facing_area, length * std::min(std::max<double>(depth, gap), length / (4 * pi)), least});
}

} // namespace kakera::fracture
