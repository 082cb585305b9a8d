#pragma once

#include "simulate/convex.hpp"
#include "simulate/simulate.hpp"

#include <BulletCollision/CollisionShapes/btConvexHullShape.h>

// Shards as Bullet sees them. Lengths in this folder are in its units, in which the mean shard has a radius of 1.
namespace kakera::simulate {

inline btVector3 to_bullet(vec3 v) { return {v.x, v.y, v.z}; }
inline vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// Returns the farthest that the change of basis moves a point at a distance of 1.
inline float chord_between(const btMatrix3x3& from, const btMatrix3x3& to) {
  return std::sqrt((from[0].distance2(to[0]) + from[1].distance2(to[1]) + from[2].distance2(to[2])) / 2);
}

/// Where Bullet's space lies in the world.
struct Space {
  vec3 origin{0};
  float scale = 1; ///< A metre is this many units.

  btTransform placed(const Pose& pose) const {
    return btTransform({pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w},
                       to_bullet((to_glm(pose.position) - origin) * scale));
  }
};

/// One shard's shapes, about its centre of mass.
struct Hull {
  Convex core; ///< Other shards meet this, which is a little smaller than the shard.
  /// This is the same, for Bullet to weigh, to bound and to cast rays at. It is null for a shard that never moves.
  std::unique_ptr<btConvexHullShape> shape;
  std::vector<btVector3> corners; ///< Obstacles meet these, which are vertices of the shard's mesh.
  btTransform first_place;
  float radius = 0;
  float weight = 0;      ///< This is the true mass, in kilograms.
  float solver_mass = 0; ///< This one is nearer to the other shards' masses.
};

/// `radii` are the shards', in metres.
std::vector<Hull> hulls_of(const Shards& shards, std::span<const Body> bodies, std::span<const float> radii,
                           const Space& space);

} // namespace kakera::simulate
