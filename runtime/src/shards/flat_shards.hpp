#pragma once

#include "shards/shard_set.hpp"

namespace kakera {

/// Makes shards that lie in the XY plane come to rest on an edge, as they would in a 2D game.
void rest_on_edges(ShardSet& shards);

} // namespace kakera
