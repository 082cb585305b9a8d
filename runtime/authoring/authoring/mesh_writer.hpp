#pragma once

#include <kakera/shards.hpp>

namespace kakera::authoring {

/// Gives the bytes that read_mesh reads. `fault_in` must find nothing wrong with the shards. Triangles keep their
/// order and their corners'. Vertices are numbered anew, and those that are unused or equal to another are left out.
std::vector<std::uint8_t> write_mesh(const Shards& shards);

} // namespace kakera::authoring
