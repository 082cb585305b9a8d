#pragma once

#include <functional>
#include <kakera/shards.hpp>

namespace kakera {

inline constexpr std::size_t most_hull_points = 32;

/// Calls its second argument with each number below its first, in any order and on any threads.
using ForEach = std::function<void(std::size_t, const std::function<void(std::size_t)>&)>;

/// The centre of mass, volume and hull of each of the `count` closed pieces of `mesh`.
/// A flat piece has no volume and the centre of its area; a piece without triangles has no hull.
std::vector<Shard> measure_shards(const Mesh& mesh, std::uint32_t count, const ForEach& for_each = {});

} // namespace kakera
