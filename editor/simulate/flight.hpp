#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace kakera::simulate {

/// The motion of a body that touches nothing, in closed form. Drag slows its speed and its spin alike.
class Flight {
public:
  /// It starts from the body's present place and velocity, under the body's gravity.
  Flight(const btRigidBody& body, float drag);

  /// Gives the body the place and the velocity that it has that long after the start.
  void apply(btRigidBody& body, double seconds) const;

private:
  btVector3 origin_;
  btQuaternion rotation_;
  btVector3 velocity_;
  btVector3 spin_;
  btVector3 gravity_;
  double drag_;
};

} // namespace kakera::simulate
