#include "fracture/rough/inside.hpp"

#include <bit>

namespace kakera::fracture {
namespace {

glm::dmat3 corners_from(std::span<const dvec3> points, const Face& face) {
  return {points[face.points[0]], points[face.points[1]], points[face.points[2]]};
}

/// Returns the weights of the triangle's corners at its nearest point to the origin.
dvec3 nearest_weights(const glm::dmat3& corners) {
  const dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  dvec3 weights(0);
  for (int i = 0; i < 3; ++i) {
    weights[i] = glm::dot(glm::cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), normal);
  }
  if (weights.x > 0 && weights.y > 0 && weights.z > 0) {
    return weights / (weights.x + weights.y + weights.z);
  }
  double least = INFINITY;
  for (int i = 0; i < 3; ++i) {
    const dvec3 side = corners[(i + 1) % 3] - corners[i];
    const double along = std::clamp(-glm::dot(corners[i], side) / std::max(glm::dot(side, side), 1e-300), 0.0, 1.0);
    if (const double distance = glm::length(corners[i] + side * along); distance < least) {
      least = distance;
      weights = dvec3(0);
      weights[i] = 1 - along;
      weights[(i + 1) % 3] = along;
    }
  }
  return weights;
}

} // namespace

Unwarper::Unwarper(const RoughPart& part)
    : part_(part), unwarped_(part.fine.points.size()), reach_(0.6 * part.spacing),
      slot_mask_(std::bit_ceil(4 * part.fine.faces.size()) - 1), slots_(list_faces(), slot_mask_ + 1) {
  for (std::uint32_t point = 0; point < unwarped_.size(); ++point) {
    unwarped_[point] = part.unwarped(point);
  }
}

std::uint32_t Unwarper::slot_of(glm::ivec3 box) const {
  const glm::uvec3 spread = glm::uvec3(box) * glm::uvec3(73856093, 19349663, 83492791);
  return (spread.x + spread.y + spread.z) & slot_mask_;
}

std::vector<std::uint32_t> Unwarper::list_faces() {
  // Each point has the lowest and the highest box that it comes within reach of.
  std::vector<std::pair<glm::ivec3, glm::ivec3>> ranges(part_.fine.points.size());
  for (std::size_t point = 0; point < ranges.size(); ++point) {
    ranges[point] = {box_of(part_.geometry.points[point] - reach_), box_of(part_.geometry.points[point] + reach_)};
  }
  std::vector<std::uint32_t> slots;
  slots.reserve(12 * part_.fine.faces.size());
  listed_faces_.reserve(slots.capacity());
  for (std::uint32_t face = 0; face < part_.fine.faces.size(); ++face) {
    const auto [a, b, c] = part_.fine.faces[face].points;
    const glm::ivec3 low = glm::min(ranges[a].first, glm::min(ranges[b].first, ranges[c].first));
    const glm::ivec3 high = glm::max(ranges[a].second, glm::max(ranges[b].second, ranges[c].second));
    for (int x = low.x; x <= high.x; ++x) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
          slots.push_back(slot_of({x, y, z}));
          listed_faces_.push_back(face);
        }
      }
    }
  }
  return slots;
}

std::optional<Unwarper::Nearest> Unwarper::nearest(dvec3 warped, dvec3 point, std::span<const dvec3> corners) const {
  Nearest best{nullptr, dvec3(0), reach_};
  for (const std::uint32_t entry : slots_[slot_of(box_of(warped))]) {
    const Face& face = part_.fine.faces[listed_faces_[entry]];
    const auto gap_along = [&](int axis) {
      const double a = corners[face.points[0]][axis];
      const double b = corners[face.points[1]][axis];
      const double c = corners[face.points[2]][axis];
      return point[axis] - std::min(std::max(point[axis], std::min(a, std::min(b, c))), std::max(a, std::max(b, c)));
    };
    if (const dvec3 gap(gap_along(0), gap_along(1), gap_along(2)); glm::dot(gap, gap) < best.distance * best.distance) {
      const glm::dmat3 own = corners_from(corners, face) - glm::dmat3(point, point, point);
      const dvec3 weights = nearest_weights(own);
      if (const double distance = glm::length(own * weights); distance < best.distance) {
        best = {&face, weights, distance};
      }
    }
  }
  return best.face != nullptr ? std::optional(best) : std::nullopt;
}

Unwarper::Placed Unwarper::place(dvec3 warped) const {
  dvec3 point = part_.warp.undo(warped);
  const auto found = nearest(warped, warped, part_.geometry.points);
  if (found && found->distance > 0) {
    const dvec3 on_model = corners_from(unwarped_, *found->face) * found->weights;
    const dvec3 undone = part_.warp.undo(corners_from(part_.geometry.points, *found->face) * found->weights);
    // The nearer the point is to the surface, the more it takes of the surface's own error.
    const dvec3 correction = (on_model - undone) * std::min(1.0, 2 * (1 - found->distance / reach_));
    // It also sinks a little, so that the straight edges between such points stay under a hollow in the surface.
    const double least_depth = std::min(0.25 * part_.spacing, 0.2 * part_.thickness);
    point += correction + (point - undone) * std::max(least_depth / found->distance - 1, 0.0);
  }
  return {part_.cells.to_model_space(point), found && found->distance < 0.4 * part_.spacing};
}

std::optional<Unwarper::OnSurface> Unwarper::surface_under(dvec3 point) const {
  const auto found = nearest(part_.warp.apply(point), point, unwarped_);
  if (!found) {
    return std::nullopt;
  }
  const glm::dmat3 corners = corners_from(unwarped_, *found->face);
  const OnSurface under{corners * found->weights, glm::cross(corners[1] - corners[0], corners[2] - corners[0])};
  // Past a sharp edge, the nearest face says nothing of which side the point is on unless the point is well above it.
  const bool outside = glm::dot(point - under.point, under.normal) > 0.7 * found->distance * glm::length(under.normal);
  return outside ? std::optional(under) : std::nullopt;
}

} // namespace kakera::fracture
