#pragma once

#include "simulate/flight.hpp"
#include "simulate/footing.hpp"
#include "simulate/piece.hpp"

namespace kakera::simulate {

/// A piece that has been released, and how it has fared.
struct Mover : Piece {
  using Piece::Piece;

  std::optional<Footing> footing; ///< It has none while it rests.
  btTransform start;              ///< It began to move on its own here.
  std::uint32_t start_tick = 0;
  double split_tick = INFINITY;
  bool has_landed = false;

  std::optional<Flight> flight;   ///< While it has one, the solver does not step it.
  std::uint32_t flight_start = 0; ///< Its flight began as this tick ended.
  std::uint32_t clear_until = 0;  ///< Its flight meets no obstacle up to the end of this tick.
  std::uint32_t last_near = 0;    ///< This is the last tick in which it was in reach of another shard.

  // It had these before the last tick.
  btTransform place;
  btVector3 velocity{0, 0, 0};
  btVector3 spin{0, 0, 0};

  std::uint32_t last_contact = 0; ///< This is the last tick in which it touched anything.
  btTransform still_place;
  std::uint32_t still_since = 0;

  bool rests() const { return !footing; }
  btVector3 velocity_at(const btVector3& point) const { return velocity + spin.cross(point - place.getOrigin()); }
};

inline Mover& mover_of(const btCollisionObject& body) { return *static_cast<Mover*>(body.getUserPointer()); }

} // namespace kakera::simulate
