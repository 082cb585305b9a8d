#include "playback/depth_order.hpp"

#include <bit>
#include <utility>

namespace kakera {

DepthOrder::Places DepthOrder::sort_by_low_byte(std::span<Entry> entries, std::uint32_t nearest, std::uint32_t farthest,
                                                std::span<Entry> out) {
  // The keys are spread over the depths that there are, or over 16 halvings of the largest.
  const std::uint32_t reach = std::min(farthest - nearest, (16U << 23U) - 1);
  const int shift = std::max(static_cast<int>(std::bit_width(reach)) - 16, 0);
  Places low_ends{};
  Places high_starts{};
  for (Entry& entry : entries) {
    const std::uint32_t key = entry.count = std::min(farthest - entry.count, reach) >> shift;
    ++low_ends[key % 256];
    ++high_starts[key / 256];
  }
  for (std::uint32_t byte = 0, low = 0, high = 0; byte < 256; ++byte) {
    low_ends[byte] = low += low_ends[byte];
    high += std::exchange(high_starts[byte], high);
  }
  for (const Entry entry : entries) {
    out[--low_ends[entry.count % 256]] = entry;
  }
  return high_starts;
}

} // namespace kakera
