#pragma once

#include "fracture/fracture.hpp"
#include "simulate/simulate.hpp"

// These hash all that a slow step reads, so that its result can be found again, in this run or a later one.
namespace kakera::bake {

std::uint64_t hash_of_cut(const Mesh& mesh, const fracture::Settings& settings);
std::uint64_t hash_of_simulation(const Shards& shards, std::span<const Body> bodies, const simulate::World& world);

} // namespace kakera::bake
