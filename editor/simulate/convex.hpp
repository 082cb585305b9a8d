#pragma once

#include <LinearMath/btTransform.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace kakera::simulate {

/// Every shape is rounded off by this much, so that a shallow contact needs only the distance between the cores.
inline constexpr float margin = 0.02F;

/// The convex hull of some points, which is the core of a shape.
class Convex {
public:
  Convex() = default;
  explicit Convex(std::span<const btVector3> points);

  /// Returns the point that lies farthest that way. There must be one.
  btVector3 support(const btVector3& direction) const;

private:
  static constexpr std::size_t lanes = 4;
  using Lanes = std::array<float, lanes>;
  /// With each coordinate in a row of its own, the compiler searches four points at once.
  struct Block {
    Lanes x, y, z;
  };

  std::vector<Block> blocks_;
};

/// Where a shape comes nearest to another, or lies deepest in it.
struct Contact {
  btVector3 point;      ///< It lies on the first shape.
  btVector3 normal;     ///< It points out of the other.
  float distance = 0;   ///< It is negative where they overlap.
  bool on_edge = false; ///< An obstacle's edge made it, and not one of the shard's corners.
};

struct PlacedConvex {
  const Convex& core;
  const btTransform& place;
};

/// `guess` is the normal that is expected, and a good one shortens the search. Rounding can leave no result.
std::optional<Contact> contact_between(PlacedConvex shape, PlacedConvex other, const btVector3& guess);

/// Returns how far the shape lies beyond the other along a direction of unit length. They are at least that far apart.
float gap_along(PlacedConvex shape, PlacedConvex other, const btVector3& direction);

} // namespace kakera::simulate
