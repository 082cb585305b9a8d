#include "simulate/collisions.hpp"

#include "simulate/triangles.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>

namespace kakera::simulate {
namespace {

/// A moving shard's box has this much room about it, and holds it for this many ticks more.
constexpr float box_room = 0.1F;
constexpr float box_ticks = 6;
/// This is the reach of a contact, over the smaller shard's radius.
constexpr float relative_reach = 0.03F;
/// These are multiples of the reach. Two shards that touch get no new contact point until they have shifted by the
/// first, and a point is kept until they have slid or parted by the second.
constexpr float least_shift = 1.6F;
constexpr float longest_slide = 2;

btDbvtVolume box_about(const btTransform& place, float radius) {
  return btDbvtVolume::FromCR(place.getOrigin(), radius * (1 + relative_reach));
}

void refresh(btPersistentManifold& manifold) {
  manifold.refreshContactPoints(manifold.getBody0()->getWorldTransform(), manifold.getBody1()->getWorldTransform());
}

} // namespace

Collisions::Collisions(std::span<const Hull> hulls, std::span<const std::uint8_t> struck)
    : hulls_(hulls), overlaps_(hulls, struck), broadphase_(hulls.size()), colliders_(hulls.size()) {}

void Collisions::add(std::uint32_t shard, const btRigidBody& body, const btTransform& place, bool is_obstacle) {
  const bool is_fixed = role_of(body) == Role::Fixed;
  const float radius = hulls_[shard].radius + margin;
  colliders_[shard] = {.place = place,
                       .radius = radius,
                       .body = &body,
                       .is_fixed = is_fixed,
                       .is_static = body.isStaticObject(),
                       .is_renewed = true};
  mark_changed(shard);
  btDbvtVolume box = box_about(place, radius);
  if (body.isStaticObject()) {
    body.getAabb(box.tMins(), box.tMaxs());
  }
  broadphase_.add(shard, box, is_obstacle);
}

void Collisions::remove(std::uint32_t shard) {
  colliders_[shard] = {.is_renewed = true};
  mark_changed(shard);
  broadphase_.remove(shard);
}

void Collisions::move(std::uint32_t shard, const btTransform& place, const btVector3& next_move) {
  Collider& collider = colliders_[shard];
  collider.turned += collider.radius * chord_between(collider.place.getBasis(), place.getBasis());
  collider.place = place;
  if (btDbvtVolume box = box_about(place, collider.radius); !broadphase_.box(shard).Contain(box)) {
    box.Expand({box_room, box_room, box_room});
    box.SignedExpand(next_move * box_ticks);
    broadphase_.move(shard, box);
    mark_changed(shard);
  }
}

void Collisions::rest(std::uint32_t shard, const btTransform& place) {
  move(shard, place, {0, 0, 0});
  colliders_[shard].is_static = true;
  mark_changed(shard);
}

void Collisions::mark_changed(std::uint32_t shard) {
  colliders_[shard].has_changed = true;
  changed_.push_back(shard);
}

bool Collisions::may_meet(Broadphase::Pair shards) const {
  const Collider& one = colliders_[shards[0]];
  const Collider& other = colliders_[shards[1]];
  return one.body != other.body && !(one.is_static && other.is_static);
}

bool Collisions::is_stale(const Pair& pair) const {
  const Collider& one = colliders_[pair.shards[0]];
  const Collider& other = colliders_[pair.shards[1]];
  return pair.is_dropped ||
         ((one.has_changed || other.has_changed) &&
          (one.is_renewed || other.is_renewed || !may_meet(pair.shards) || !broadphase_.overlap(pair.shards)));
}

void Collisions::add_pair(Broadphase::Pair shards) {
  if (colliders_[shards[0]].is_fixed) {
    std::swap(shards[0], shards[1]);
  }
  const Collider& one = colliders_[shards[0]];
  const Collider& other = colliders_[shards[1]];
  Pair& pair = pairs_.emplace_back();
  pair.shards = shards;
  pair.reach = relative_reach * std::min(one.radius, other.radius);
  btVector3 direction = one.place.getOrigin() - other.place.getOrigin();
  const float distance = direction.length() - one.radius - other.radius;
  note_measurement(pair, direction.safeNormalize(), distance);
}

void Collisions::find(std::vector<btPersistentManifold*>& manifolds) {
  const auto search = [&](Pair& pair) {
    if (colliders_[pair.shards[1]].is_fixed) {
      update_against_fixed(pair);
    } else {
      update(pair);
    }
    if (pair.manifold && pair.manifold->getNumContacts() > 0) {
      manifolds.push_back(pair.manifold.get());
    }
  };
  for (std::size_t i = 0; i < pairs_.size();) {
    if (is_stale(pairs_[i])) {
      std::swap(pairs_[i], pairs_.back());
      pairs_.pop_back();
    } else {
      search(pairs_[i++]);
    }
  }
  for (const Broadphase::Pair shards : broadphase_.new_pairs()) {
    if (may_meet(shards)) {
      add_pair(shards);
      search(pairs_.back());
    }
  }
  for (const std::uint32_t shard : changed_) {
    colliders_[shard].is_renewed = colliders_[shard].has_changed = false;
  }
  changed_.clear();
}

void Collisions::note_measurement(Pair& pair, const btVector3& normal, float distance) const {
  const Collider& one = colliders_[pair.shards[0]];
  const Collider& other = colliders_[pair.shards[1]];
  pair.normal = normal;
  pair.offset = one.place.getOrigin() - other.place.getOrigin();
  pair.turned = one.turned + other.turned;
  pair.distance = distance;
}

void Collisions::update(Pair& pair) {
  const auto [first, second] = pair.shards;
  const Collider& one = colliders_[first];
  const Collider& other = colliders_[second];
  const btVector3 offset = one.place.getOrigin() - other.place.getOrigin();
  const btVector3 moved = offset - pair.offset;
  const auto turned = static_cast<float>(one.turned + other.turned - pair.turned);
  if (pair.manifold) {
    if (moved.length() + turned < least_shift * pair.reach) {
      return refresh(*pair.manifold);
    }
  } else if (pair.is_let_be) {
    if (pair.distance + moved.length() + turned < -ignored_depth) {
      return;
    }
  } else {
    // Each test costs several times as much as the one before it.
    const float spheres = one.radius + other.radius + pair.reach;
    if (std::max(offset.length2() - spheres * spheres, pair.distance + moved.dot(pair.normal) - turned - pair.reach) >
        0) {
      return;
    }
    if (const float gap = gap_along(convex(first), convex(second), pair.normal); gap > pair.reach) {
      return note_measurement(pair, pair.normal, gap);
    }
  }
  measure(pair);
}

void Collisions::measure(Pair& pair) {
  const auto [first, second] = pair.shards;
  const auto contact = contact_between(convex(first), convex(second), pair.normal);
  if (!contact) {
    return pair.manifold ? refresh(*pair.manifold) : void();
  }
  note_measurement(pair, contact->normal, contact->distance);
  const bool touch = contact->distance <= pair.reach;
  pair.is_dropped = touch && overlaps_.is_leaving_its_hole(side(first), side(second));
  pair.is_let_be = contact->distance < -ignored_depth && overlaps_.may_overlap(side(first), side(second));
  if (!touch || pair.is_dropped || pair.is_let_be) {
    pair.manifold.reset();
  } else {
    add_contact(pair, *contact);
    refresh(*pair.manifold);
  }
}

void Collisions::update_against_fixed(Pair& pair) {
  const Collider& shard = colliders_[pair.shards[0]];
  const Collider& part = colliders_[pair.shards[1]];
  const auto& triangles = static_cast<const btConcaveShape&>(*part.body->getCollisionShape());
  btVector3 low;
  btVector3 high;
  hulls_[pair.shards[0]].shape->getAabb(part.place.inverseTimes(shard.place), low, high);
  bool is_deep = false;
  visit_triangles(triangles, low, high, [&](std::span<const btVector3, 3> corners) {
    const Convex triangle(corners);
    const btVector3 guess = shard.place.getOrigin() - part.place(corners[0]);
    const auto contact =
        is_deep ? std::nullopt : contact_between(convex(pair.shards[0]), {triangle, part.place}, guess);
    if (contact && contact->distance <= pair.reach) {
      is_deep = contact->distance < -ignored_depth;
      add_contact(pair, *contact);
    }
  });
  if (is_deep) {
    pair.manifold.reset();
  } else if (pair.manifold) {
    refresh(*pair.manifold);
  }
}

void Collisions::add_contact(Pair& pair, const Contact& contact) const {
  const btRigidBody* one = colliders_[pair.shards[0]].body;
  const btRigidBody* other = colliders_[pair.shards[1]].body;
  if (!pair.manifold) {
    pair.manifold = std::make_unique<btPersistentManifold>(one, other, 0, longest_slide * pair.reach, BT_LARGE_FLOAT);
  }
  const btCollisionObjectWrapper first(nullptr, one->getCollisionShape(), one, one->getWorldTransform(), -1, -1);
  const btCollisionObjectWrapper second(nullptr, other->getCollisionShape(), other, other->getWorldTransform(), -1, -1);
  btManifoldResult result(&first, &second);
  result.setPersistentManifold(pair.manifold.get());
  result.setShapeIdentifiersA(0, 0);
  result.setShapeIdentifiersB(0, 0);
  result.addContactPoint(contact.normal, contact.point - contact.normal * contact.distance, contact.distance);
}

std::optional<btVector3> Collisions::first_standing(const btVector3& from, const btVector3& to) const {
  btCollisionWorld::ClosestRayResultCallback ray(from, to);
  const std::array ends{from, to};
  for (const std::uint32_t shard : broadphase_.obstacles_in(btDbvtVolume::FromPoints(ends.data(), 2))) {
    const Collider& collider = colliders_[shard];
    if (stands(*collider.body)) {
      const btCollisionObjectWrapper target(nullptr, hulls_[shard].shape.get(), collider.body, collider.place, -1, -1);
      btCollisionWorld::rayTestSingleInternal(btTransform(btMatrix3x3::getIdentity(), from),
                                              btTransform(btMatrix3x3::getIdentity(), to), &target, ray);
    }
  }
  return ray.hasHit() ? std::optional(ray.m_hitPointWorld) : std::nullopt;
}

} // namespace kakera::simulate
