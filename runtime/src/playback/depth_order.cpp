#include "playback/depth_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace kakera {

void sort_far_to_near(std::span<DepthEntry> entries, std::span<DepthEntry> spare) {
  if (entries.size() < 2) {
    return;
  }
  // Positive floats sort as their bits do.
  std::uint32_t nearest = UINT32_MAX;
  std::uint32_t farthest = 0;
  for (const DepthEntry entry : entries) {
    nearest = std::min(nearest, entry.count);
    farthest = std::max(farthest, entry.count);
  }
  // It is a radix sort by two bytes. They are spread over the depths that there are, or over 16 halvings of the
  // largest.
  const std::uint32_t reach = std::min(farthest - nearest, (16U << 23U) - 1);
  const int shift = std::max(static_cast<int>(std::bit_width(reach)) - 16, 0);
  std::array<std::uint32_t, 256> low_ends{};
  std::array<std::uint32_t, 256> high_starts{};
  for (DepthEntry& entry : entries) {
    const std::uint32_t key = entry.count = std::min(farthest - entry.count, reach) >> shift;
    ++low_ends[key % 256];
    ++high_starts[key / 256];
  }
  for (std::uint32_t byte = 0, low = 0, high = 0; byte < 256; ++byte) {
    low_ends[byte] = low += low_ends[byte];
    high += std::exchange(high_starts[byte], high);
  }
  for (const DepthEntry entry : entries) {
    spare[--low_ends[entry.count % 256]] = entry;
  }
  for (const DepthEntry entry : spare.first(entries.size())) {
    entries[high_starts[entry.count / 256]++] = entry;
  }
}

} // namespace kakera
