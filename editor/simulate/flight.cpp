#include "simulate/flight.hpp"

#include <cmath>

namespace kakera::simulate {

Flight::Flight(const btRigidBody& body, float drag)
    : origin_(body.getCenterOfMassPosition()), rotation_(body.getOrientation()), velocity_(body.getLinearVelocity()),
      spin_(body.getAngularVelocity()), gravity_(body.getGravity()), drag_(drag) {}

void Flight::apply(btRigidBody& body, double seconds) const {
  // These are the decay of speed, its integral over time, and the integral of that.
  const double decay = std::exp(-drag_ * seconds);
  const bool has_drag = drag_ * seconds > 1e-5;
  const double coasted = has_drag ? (1 - decay) / drag_ : seconds;
  const double fallen = has_drag ? (seconds - coasted) / drag_ : seconds * seconds / 2;

  const float rate = spin_.length();
  const btQuaternion turn =
      rate > 0 ? btQuaternion(spin_ / rate, static_cast<float>(rate * coasted)) : btQuaternion::getIdentity();
  body.setLinearVelocity(velocity_ * static_cast<float>(decay) + gravity_ * static_cast<float>(coasted));
  body.setAngularVelocity(spin_ * static_cast<float>(decay));
  body.setCenterOfMassTransform(btTransform(turn * rotation_, origin_ + velocity_ * static_cast<float>(coasted) +
                                                                  gravity_ * static_cast<float>(fallen)));
}

} // namespace kakera::simulate
