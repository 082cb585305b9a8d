#include "simulate/footing.hpp"

#include "simulate/obstacles.hpp"

#include <algorithm>

namespace kakera::simulate {
namespace {

constexpr std::size_t manifold_size = MANIFOLD_CACHE_SIZE;

/// Keeps the deepest contact, three that span a wide area with it, and as many of the next deepest as fit.
void reduce(std::vector<Contact>& contacts, std::size_t count) {
  if (contacts.size() <= count) {
    return;
  }
  std::ranges::stable_sort(contacts, {}, &Contact::distance);
  const btVector3 deepest = contacts[0].point;
  const auto move_up = [&](std::ptrdiff_t place, const auto& measure) {
    const auto best = std::ranges::max_element(contacts.begin() + place, contacts.end(), {}, measure);
    std::rotate(contacts.begin() + place, best, best + 1);
  };
  move_up(1, [&](const Contact& each) { return each.point.distance2(deepest); });
  const btVector3 across = (contacts[1].point - deepest).cross(contacts[0].normal);
  move_up(2, [&](const Contact& each) { return (each.point - deepest).dot(across); });
  move_up(3, [&](const Contact& each) { return (deepest - each.point).dot(across); });
  contacts.resize(count);
}

} // namespace

Footing::Footing(const btCollisionObject& body, const btCollisionObject& ground) {
  manifolds_.fill({&body, &ground, 0, contact_reach, BT_LARGE_FLOAT});
}

void Footing::add_to(std::vector<btPersistentManifold*>& manifolds) {
  for (std::size_t i = 0; i < manifolds_.size() && manifolds_[i].getNumContacts() > 0; ++i) {
    manifolds.push_back(&manifolds_[i]);
  }
}

void Footing::set(std::vector<Contact> contacts) {
  const btCollisionObject& body = *manifolds_[0].getBody0();
  const btCollisionObject& ground = *manifolds_[0].getBody1();
  std::vector<btManifoldPoint> before;
  for (btPersistentManifold& manifold : manifolds_) {
    if (manifold.getNumContacts() == 0) {
      break;
    }
    manifold.refreshContactPoints(body.getWorldTransform(), ground.getWorldTransform());
    before.reserve(before.size() + manifold.getNumContacts());
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
      before.push_back(manifold.getContactPoint(i));
    }
    manifold.clearManifold();
  }
  // An edge gives one contact a tick, and a shard needs two to lie on it, so earlier ones are kept while they hold.
  for (const btManifoldPoint& old : before) {
    const auto replaces = [&](const Contact& each) { return each.point.distance(old.m_positionWorldOnA) < margin; };
    if (old.m_index0 == 1 && std::ranges::none_of(contacts, replaces)) {
      contacts.push_back({old.m_positionWorldOnA, old.m_normalWorldOnB, old.getDistance(), true});
    }
  }
  reduce(contacts, manifold_size * manifolds_.size());
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const Contact& contact = contacts[i];
    const btVector3 on_obstacle = contact.point - contact.normal * contact.distance;
    btManifoldPoint point(body.getWorldTransform().invXform(contact.point), on_obstacle, contact.normal,
                          contact.distance);
    point.m_positionWorldOnA = contact.point;
    point.m_positionWorldOnB = on_obstacle;
    point.m_combinedFriction = body.getFriction() * ground.getFriction();
    point.m_combinedRestitution = body.getRestitution() * ground.getRestitution();
    point.m_index0 = contact.on_edge ? 1 : 0;
    // The solver starts from the impulse that the same corner had in the tick before.
    for (btManifoldPoint& old : before) {
      if (old.m_positionWorldOnA.distance(contact.point) < margin / 10 &&
          old.m_normalWorldOnB.dot(contact.normal) > 0.9F) {
        point.m_appliedImpulse += std::exchange(old.m_appliedImpulse, 0.0F);
      }
    }
    manifolds_[i / manifold_size].addManifoldPoint(point);
  }
}

} // namespace kakera::simulate
