#pragma once

#include "shards/packed_records.hpp"

#include <kakera/shards.hpp>

#include <span>

namespace kakera {

/// Unpacks the vertices, indices and hulls of `shards`, which must already have its sections, and a shard for each
/// record. They may take `room` bytes. Returns what is wrong, or null.
const char* read_mesh(std::span<const std::uint8_t> bytes, std::span<const PackedShard> records, std::size_t room,
                      Shards& shards);

} // namespace kakera
