#pragma once

#include "simulate/broadphase.hpp"
#include "simulate/overlaps.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace kakera::simulate {

/// Finds the contacts between shards, for Bullet's solver. Bullet's own world searches every pair of neighbours in
/// every tick. This remembers how far apart each pair was, and searches again only once they may have closed that gap.
class Collisions {
public:
  Collisions(std::span<const Hull> hulls, std::span<const std::uint8_t> struck);

  /// Makes the shard a part of `body`, and drops the contacts that it had. It meets only the shards that were added
  /// with `is_obstacle`. The body of an unbroken part has a concave shape.
  void add(std::uint32_t shard, const btRigidBody& body, const btTransform& place, bool is_obstacle);
  void remove(std::uint32_t shard);
  /// `next_move` is about how far it will go in the next tick.
  void move(std::uint32_t shard, const btTransform& place, const btVector3& next_move);
  /// Notes that its body has become static there.
  void rest(std::uint32_t shard, const btTransform& place);

  /// Adds a manifold for each pair of shards that touch. They last until the next call.
  void find(std::vector<btPersistentManifold*>& manifolds);
  /// Returns where a ray first enters a shard that stands.
  std::optional<btVector3> first_standing(const btVector3& from, const btVector3& to) const;

private:
  struct Collider {
    btTransform place = btTransform::getIdentity();
    double turned = 0; ///< Turning has moved none of its points farther than this in all.
    float radius = 0;
    const btRigidBody* body = nullptr;
    bool is_fixed = false;
    bool is_static = false;
    bool is_renewed = false;  ///< It was added or removed since the last search.
    bool has_changed = false; ///< So it was, or it came to rest, or its box moved.
  };

  /// Two shards whose boxes overlap, and how they lay when they were last measured.
  struct Pair {
    Broadphase::Pair shards;
    btVector3 normal; ///< It points from the second to the first.
    btVector3 offset; ///< It leads from the second's centre to the first's.
    double turned = 0;
    float distance = 0;
    float reach = 0;         ///< They have a contact from this distance on.
    bool is_let_be = false;  ///< They overlap deeply, and may.
    bool is_dropped = false; ///< They pass through each other.
    std::unique_ptr<btPersistentManifold> manifold;
  };

  bool may_meet(Broadphase::Pair shards) const;
  bool is_stale(const Pair& pair) const;
  void add_pair(Broadphase::Pair shards);
  void mark_changed(std::uint32_t shard);
  void update(Pair& pair);
  void measure(Pair& pair);
  void update_against_fixed(Pair& pair);
  void note_measurement(Pair& pair, const btVector3& normal, float distance) const;
  void add_contact(Pair& pair, const Contact& contact) const;
  PlacedConvex convex(std::uint32_t shard) const { return {hulls_[shard].core, colliders_[shard].place}; }
  Overlaps::Side side(std::uint32_t shard) const { return {shard, *colliders_[shard].body}; }

  std::span<const Hull> hulls_;
  Overlaps overlaps_;
  Broadphase broadphase_;
  std::vector<Collider> colliders_;
  std::vector<std::uint32_t> changed_;
  std::vector<Pair> pairs_;
};

} // namespace kakera::simulate
