#pragma once

#include "simulate/hulls.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include <map>

namespace kakera::simulate {

/// What one of Bullet's bodies stands for. It is kept as the body's user index.
enum class Role {
  Obstacle,
  Fixed, ///< It is a part that was left unbroken.
  Loose, ///< It is one shard that has been released.
  Firm,  ///< It is a cluster, or a shard that still stands.
};

inline Role role_of(const btCollisionObject& object) { return static_cast<Role>(object.getUserIndex()); }
inline bool stands(const btCollisionObject& object) { return role_of(object) == Role::Firm && object.isStaticObject(); }

/// A contact that may be let be is, from this depth on.
inline constexpr float ignored_depth = 0.12F;

/// Hulls of curved shards overlap from the start. This tells which contacts to drop, or the model would blow apart.
class Overlaps {
public:
  /// A shard, and the body that it is part of now.
  struct Side {
    std::uint32_t shard;
    const btCollisionObject& body;
  };

  Overlaps(std::span<const Hull> hulls, std::span<const std::uint8_t> struck) : hulls_(hulls), struck_(struck) {}

  /// Whether a contact deeper than `ignored_depth` is let be.
  bool may_overlap(Side one, Side other);
  /// Whether a hit threw one of them, and the other was beside it and has not been thrown.
  bool is_leaving_its_hole(Side one, Side other);

private:
  /// The gap between two shards in their first poses. It is negative where they overlap.
  float first_gap(std::uint32_t one, std::uint32_t other);

  std::span<const Hull> hulls_;
  std::span<const std::uint8_t> struck_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, float> first_gaps_;
};

} // namespace kakera::simulate
