#pragma once

#include "foundation/math.hpp"

#include <kakera/mesh.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace kakera {

/// Sorts numbered stretches of a mesh from far to near, in linear time and within a frame's own ranges. Depths that
/// differ by less than 1 part in 2,000 may count as equal, and then the later stretch comes first.
class DepthOrder {
public:
  /// `room` needs two places for each stretch.
  explicit DepthOrder(std::span<IndexRange> room) : room_(room) {}

  void add(std::uint32_t stretch, float depth) {
    // Floats of 0 or more sort as their bits do. The oldest Emscripten that we build with has no std::bit_cast.
    const auto bits = static_cast<std::uint32_t>(std::max(glm::floatBitsToInt(depth), 0));
    nearest_ = std::min(nearest_, bits);
    farthest_ = std::max(farthest_, bits);
    room_[count_++] = {stretch, bits};
  }

  /// Call it once. It gives `indices_of` each stretch, in order, at the start of the room.
  template <class IndicesOf>
  std::span<IndexRange> far_to_near(const IndicesOf& indices_of) const {
    const std::span<Entry> ordered = room_.first(count_);
    const std::span<Entry> spare = room_.subspan(count_, count_);
    Places places = sort_by_low_byte(ordered, nearest_, farthest_, spare);
    for (const Entry entry : spare) {
      ordered[places[entry.count / 256]++] = indices_of(entry.first);
    }
    return ordered;
  }

private:
  /// Its `first` is a stretch. Its `count` is the bits of a depth, and later a key of two bytes.
  using Entry = IndexRange;
  using Places = std::array<std::uint32_t, 256>;

  /// This is the first pass of a radix sort. It returns where the entries of each high byte start in the second.
  static Places sort_by_low_byte(std::span<Entry> entries, std::uint32_t nearest, std::uint32_t farthest,
                                 std::span<Entry> out);

  std::span<Entry> room_;
  std::size_t count_ = 0;
  std::uint32_t nearest_ = UINT32_MAX;
  std::uint32_t farthest_ = 0;
};

} // namespace kakera
