#include "simulate/overlaps.hpp"

namespace kakera::simulate {
namespace {

/// Two shards whose hulls are nearer than this are beside each other.
constexpr float beside = 0.6F;

bool either_is(Role role, Overlaps::Side one, Overlaps::Side other) {
  return role_of(one.body) == role || role_of(other.body) == role;
}

} // namespace

bool Overlaps::may_overlap(Side one, Side other) {
  if (either_is(Role::Fixed, one, other)) {
    return true;
  }
  // A fast shard also makes a deep contact, and must not get through a wall or into another shard by it.
  return first_gap(one.shard, other.shard) < -ignored_depth / 2;
}

bool Overlaps::is_leaving_its_hole(Side one, Side other) {
  if (struck_.empty() || either_is(Role::Fixed, one, other)) {
    return false;
  }
  const bool one_struck = struck_[one.shard] != 0;
  const bool other_struck = struck_[other.shard] != 0;
  // A shard of the same hit may stand for a moment longer.
  const bool both_fly = one_struck && other_struck && !stands(one.body) && !stands(other.body);
  return (one_struck || other_struck) && !both_fly && first_gap(one.shard, other.shard) < beside;
}

float Overlaps::first_gap(std::uint32_t one, std::uint32_t other) {
  const auto [known, is_new] = first_gaps_.try_emplace({std::min(one, other), std::max(one, other)});
  if (is_new) {
    const Hull& a = hulls_[one];
    const Hull& b = hulls_[other];
    const auto contact = contact_between({a.core, a.first_place}, {b.core, b.first_place},
                                         a.first_place.getOrigin() - b.first_place.getOrigin());
    known->second = contact ? contact->distance : INFINITY;
  }
  return known->second;
}

} // namespace kakera::simulate
