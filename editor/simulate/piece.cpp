#include "simulate/piece.hpp"

#include <algorithm>

namespace kakera::simulate {
namespace {

/// The solver eases a piece out of an obstacle. From deeper than this, it is lifted out at once.
constexpr float allowed_depth = 0.03F;
constexpr float touching_distance = 0.003F;
/// A piece in a corner needs a lift for each wall, and a turning one may need to be stopped more than once.
constexpr int most_tries = 3;

} // namespace

Piece::Piece(const Group& group, std::span<const Hull> hulls, const btTransform& moved)
    : group_(group), hulls_(hulls), first_place_(hull(0).first_place) {
  const std::size_t count = group.shards.size();
  float weight = 0;
  for (std::size_t i = 0; i < count; ++i) {
    mass_ += hull(i).solver_mass;
    weight += hull(i).weight;
  }
  if (count == 1) {
    hull(0).shape->calculateLocalInertia(mass_, inertia_);
  } else {
    btCompoundShape standing(false);
    std::vector<float> masses;
    for (std::size_t i = 0; i < count; ++i) {
      standing.addChildShape(hull(i).first_place, hull(i).shape.get());
      masses.push_back(std::max(hull(i).weight / weight, 1e-9F) * mass_);
    }
    standing.calculatePrincipalAxisTransform(masses.data(), first_place_, inertia_);
    compound_ = std::make_unique<btCompoundShape>(false);
  }
  for (std::size_t i = 0; i < count; ++i) {
    offsets_.push_back(compound_ ? first_place_.inverseTimes(hull(i).first_place) : btTransform::getIdentity());
    radius_ = std::max(radius_, offsets_[i].getOrigin().length() + hull(i).radius);
    if (compound_) {
      compound_->addChildShape(offsets_[i], hull(i).shape.get());
    }
  }
  // A needle or a flake would otherwise buzz about its thin axis.
  const float least = 0.25F * inertia_[inertia_.maxAxis()];
  inertia_.setMax({least, least, least});
  first_rotation_ = first_place_.getRotation();
  body_.setCollisionShape(compound_ ? static_cast<btCollisionShape*>(compound_.get()) : hull(0).shape.get());
  body_.setCenterOfMassTransform(moved * first_place_);
  body_.setFlags(0);
  set_static(false);
}

float Piece::distance_from(const btTransform& place) const {
  const btTransform& now = body_.getWorldTransform();
  return now.getOrigin().distance(place.getOrigin()) +
         chord_between(place.getBasis(), now.getBasis()) * (compound_ ? radius_ : std::min(radius_, 1.0F));
}

void Piece::set_static(bool is_static) {
  body_.setMassProps(is_static ? 0 : mass_, is_static ? btVector3(0, 0, 0) : inertia_);
  body_.updateInertiaTensor();
  body_.setLinearVelocity({0, 0, 0});
  body_.setAngularVelocity({0, 0, 0});
}

btTransform Piece::reached(const Obstacles& obstacles, const btTransform& from, btTransform to) const {
  if (!obstacles.has_props()) {
    return to;
  }
  for (int tries = 0; tries <= most_tries; ++tries) {
    float fraction = 1;
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      fraction = std::min(fraction, obstacles.free_fraction(hull(i), from * offsets_[i], to * offsets_[i]));
    }
    if (fraction >= 1) {
      return to;
    }
    to = btTransform(from.getRotation().slerp(to.getRotation(), fraction).normalized(),
                     from.getOrigin().lerp(to.getOrigin(), fraction));
  }
  return from;
}

std::vector<Contact> Piece::contacts_at(const Obstacles& obstacles, const btTransform& place) const {
  std::vector<Contact> contacts;
  for (std::size_t i = 0; i < offsets_.size(); ++i) {
    obstacles.find_contacts(hull(i), place * offsets_[i], contacts);
  }
  return contacts;
}

std::vector<Contact> Piece::keep_out_of(const Obstacles& obstacles, const btTransform& from, float bounce_speed) {
  btTransform place = reached(obstacles, from, body_.getWorldTransform());
  std::vector<Contact> contacts = contacts_at(obstacles, place);
  for (int tries = 0; tries < most_tries && !contacts.empty(); ++tries) {
    const Contact& deepest = *std::ranges::min_element(contacts, {}, &Contact::distance);
    if (deepest.distance > -allowed_depth) {
      break;
    }
    place =
        reached(obstacles, place, btTransform(place.getBasis(), place.getOrigin() - deepest.normal * deepest.distance));
    contacts = contacts_at(obstacles, place);
  }
  body_.setCenterOfMassTransform(place);
  // Bullet would brake a corner that is about to hit, and leave it no speed to bounce with.
  std::erase_if(contacts, [&](const Contact& each) {
    return each.distance > touching_distance &&
           body_.getVelocityInLocalPoint(each.point - place.getOrigin()).dot(each.normal) < -bounce_speed;
  });
  return contacts;
}

} // namespace kakera::simulate
