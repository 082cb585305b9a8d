#include "simulate/convex.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa3.h>

#include <algorithm>
#include <cstdint>

namespace kakera::simulate {
namespace {

/// Cores that are nearer than this have no reliable direction between them.
constexpr float least_gap = 2e-3F;

/// A shape as Bullet's GJK and EPA templates take it.
struct GjkShape {
  PlacedConvex shape;
  float rounding = 0;

  // NOLINTBEGIN(readability-identifier-naming): Bullet names these.
  const btTransform& getWorldTransform() const { return shape.place; }
  btVector3 getLocalSupportWithMargin(const btVector3& direction) const {
    return shape.core.support(direction) + direction * rounding;
  }
  // NOLINTEND(readability-identifier-naming)
};

} // namespace

Convex::Convex(std::span<const btVector3> points) : blocks_((points.size() + lanes - 1) / lanes) {
  for (std::size_t i = 0; i < blocks_.size() * lanes; ++i) {
    const btVector3& point = points[std::min(i, points.size() - 1)];
    Block& block = blocks_[i / lanes];
    block.x[i % lanes] = point.x();
    block.y[i % lanes] = point.y();
    block.z[i % lanes] = point.z();
  }
}

btVector3 Convex::support(const btVector3& direction) const {
  const float x = direction.x();
  const float y = direction.y();
  const float z = direction.z();
  Lanes farthest{-BT_LARGE_FLOAT, -BT_LARGE_FLOAT, -BT_LARGE_FLOAT, -BT_LARGE_FLOAT};
  std::array<std::int32_t, lanes> found_in{};
  for (std::int32_t index = 0; index < std::ssize(blocks_); ++index) {
    const Block& block = blocks_[index];
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const float along = block.x[lane] * x + block.y[lane] * y + block.z[lane] * z;
      found_in[lane] = std::max(found_in[lane], along > farthest[lane] ? index : 0);
      farthest[lane] = std::max(along, farthest[lane]);
    }
  }
  const auto low = static_cast<std::size_t>(farthest[1] > farthest[0]);
  const auto high = static_cast<std::size_t>(farthest[3] > farthest[2]) + 2;
  const std::size_t lane = std::array{low, high}[static_cast<std::size_t>(farthest[high] > farthest[low])];
  const Block& block = blocks_[found_in[lane]];
  return {block.x[lane], block.y[lane], block.z[lane]};
}

std::optional<Contact> contact_between(PlacedConvex shape, PlacedConvex other, const btVector3& guess) {
  // Bullet takes the guess, and gives the normal, in the first shape's own space.
  const btMatrix3x3& basis = shape.place.getBasis();
  btGjkEpaSolver3::sResults found;
  const auto contact = [&](float rest_of_margin) {
    const btVector3 normal = basis * found.normal;
    return Contact{found.witnesses[0] - normal * rest_of_margin, normal, found.distance - 2 * rest_of_margin};
  };
  if (btGjkEpaSolver3_Distance(GjkShape{shape}, GjkShape{other}, guess * basis, found) && found.distance > least_gap) {
    return contact(margin);
  }
  if (btGjkEpaSolver3_Penetration(GjkShape{shape, least_gap}, GjkShape{other, least_gap}, -guess * basis, found)) {
    return contact(margin - least_gap);
  }
  return std::nullopt;
}

float gap_along(PlacedConvex shape, PlacedConvex other, const btVector3& direction) {
  const btVector3 own = -direction * shape.place.getBasis();
  const btVector3 others = direction * other.place.getBasis();
  return (shape.place.getOrigin() - other.place.getOrigin()).dot(direction) - shape.core.support(own).dot(own) -
         other.core.support(others).dot(others) - 2 * margin;
}

} // namespace kakera::simulate
