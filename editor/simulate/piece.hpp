#pragma once

#include "simulate/groups.hpp"
#include "simulate/obstacles.hpp"

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace kakera::simulate {

/// A group of shards as one rigid body.
class Piece {
public:
  /// `moved` takes the shards from their first poses to where they are now.
  Piece(const Group& group, std::span<const Hull> hulls, const btTransform& moved);

  const Group& group() const { return group_; }
  btRigidBody& body() { return body_; }
  const btRigidBody& body() const { return body_; }
  float radius() const { return radius_; }
  /// Returns what takes its shards from their first poses to where they are now.
  btTransform moved() const { return body_.getWorldTransform() * first_place_.inverse(); }
  /// Returns the rotation of `moved()`.
  btQuaternion turn() const { return body_.getOrientation() * first_rotation_.inverse(); }
  /// Returns the place of the group's shard at that index.
  btTransform place_of(std::size_t index) const {
    return compound_ ? body_.getWorldTransform() * offsets_[index] : body_.getWorldTransform();
  }
  /// Returns about how far its corners are from where they were at `place`.
  float distance_from(const btTransform& place) const;

  /// Makes it a static body, or a dynamic one again.
  void set_static(bool is_static);

  /// Takes back as much of its move from `from` as went through a prop, and lifts it out of what it has sunk into.
  /// Returns its contacts with the obstacles. One that closes faster than `bounce_speed` is a bounce.
  std::vector<Contact> keep_out_of(const Obstacles& obstacles, const btTransform& from, float bounce_speed);

private:
  const Hull& hull(std::size_t index) const { return hulls_[group_.shards[index]]; }
  btTransform reached(const Obstacles& obstacles, const btTransform& from, btTransform to) const;
  std::vector<Contact> contacts_at(const Obstacles& obstacles, const btTransform& place) const;

  const Group& group_;
  std::span<const Hull> hulls_;
  std::unique_ptr<btCompoundShape> compound_;
  btRigidBody body_{0, nullptr, nullptr};
  btTransform first_place_;
  btQuaternion first_rotation_;
  std::vector<btTransform> offsets_; ///< These place its shards in the body's own space.
  float mass_ = 0;
  btVector3 inertia_{0, 0, 0};
  float radius_ = 0;
};

} // namespace kakera::simulate
