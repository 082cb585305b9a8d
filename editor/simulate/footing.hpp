#pragma once

#include "simulate/hulls.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

namespace kakera::simulate {

/// Holds a body's contacts with the obstacles, for Bullet's solver.
class Footing {
public:
  /// `ground` is a static body at the origin.
  Footing(const btCollisionObject& body, const btCollisionObject& ground);

  /// Replaces the contacts with those of the body's present place.
  void set(std::vector<Contact> contacts);
  bool empty() const { return manifolds_[0].getNumContacts() == 0; }
  /// Adds those of its manifolds that hold a contact.
  void add_to(std::vector<btPersistentManifold*>& manifolds);

private:
  /// Each holds four contacts. With only one, a shard of many corners rocks from one set to another for ever.
  std::array<btPersistentManifold, 3> manifolds_;
};

} // namespace kakera::simulate
