#pragma once

#include "player/boundary.hpp"
#include "player/reception.hpp"
#include "player/schedule.hpp"

namespace kakera {

struct Frame::Buffers {
  std::uint64_t owner = 0;
  Canvas canvas;
  std::vector<Draw> draws; ///< The canvas's, by layer.
  std::vector<ActorState> actors;
  Conventions conventions;
  Boundary::Room room; ///< The same draws in the game's conventions, where those differ.

  std::span<const Draw> handed() const { return room.draws.empty() ? draws : room.draws; }
};

// Left alone, it would be exported as Instance is.
struct [[gnu::visibility("hidden")]] Instance::State {
  State(Preset source, const Options& options);

  std::span<const Event> move(Time time, const Inputs& inputs, bool with_events);

  std::uint64_t id = next_mesh_id(); ///< Tells its own frames from those of other instances.
  Preset preset;
  std::vector<Diagnostic> refusals; ///< Of options.
  Conventions conventions;
  Needs needs;
  Cast cast;
  Boundary boundary;
  Inputs received; ///< The last inputs in Kakera's conventions, where the game's differ.
  mutable std::vector<std::vector<Body>> handed_bodies; ///< Likewise, by actor.
  std::vector<Pose> placed_bodies;
  Reception reception;
  Schedule schedule;
  Situation before, now;
  bool has_moved = false;
  std::vector<Event> events, unsorted;
  std::vector<std::pair<double, std::uint32_t>> order;
  std::vector<const Diagnostic*> problems;
  Diagnostic too_many_events;
};

/// Makes the actors, with the options' overrides. What cannot be used of the options goes into `refusals`.
Cast make_cast(const Preset::Data& preset, const Options& options, Needs& needs, std::vector<Diagnostic>& refusals);

} // namespace kakera
