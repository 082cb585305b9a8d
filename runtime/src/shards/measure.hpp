#pragma once

#include <kakera/shards.hpp>

namespace kakera {

/// The centre of mass, volume and hull of each of the `count` closed pieces of `mesh`.
std::vector<Shard> measure_shards(const Mesh& mesh, std::uint32_t count);

} // namespace kakera
