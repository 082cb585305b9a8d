#pragma once

// What the reader and the writer of a compressed mesh must agree on. docs/formats.md describes the layout.

#include "foundation/math.hpp"

#include <array>
#include <cstring>
#include <span>

namespace kakera::mesh_format {

/// Each kind of number has a prefix code of its own.
enum Kind : std::uint8_t {
  Header,
  RunShard,
  RunLength,
  FirstCorner,
  SecondCorner,
  ThirdCorner,
  Changes,
  SamePlace,
  PositionX,
  PositionY,
  PositionZ,
  Normal,
  Uv,
  Red,
  OtherChannel,
  HullPoint,
  KindCount
};

/// These bits say how a new vertex differs from the one that it is coded against.
enum Change : std::uint8_t { NewPlace = 1, NewNormal = 2, NewUv = 4, NewColor = 8 };

/// A grid's step is 2 to the power of minus its level, so that round numbers stay exact.
inline constexpr std::uint32_t finest_level = 60;
inline float step_of(std::uint32_t level) { return 1 / static_cast<float>(std::uint64_t{1} << level); }

/// A normal is a point of an octahedron that is unfolded to a square, which reaches this far from its middle.
inline constexpr float normal_reach = 512;

/// These are signed counts of steps. They are held unsigned, so that sums wrap round.
template <std::size_t Count>
using Steps = std::array<std::uint32_t, Count>;

struct GridVertex {
  Steps<3> position{};
  Steps<2> normal{};
  Steps<2> uv{};
  std::array<std::uint8_t, 4> color{255, 255, 255, 255};
  bool operator==(const GridVertex&) const = default;
};

inline float signed_value(std::uint32_t steps) { return static_cast<float>(static_cast<std::int32_t>(steps)); }

inline vec3 position_of(const Steps<3>& steps, float step) {
  return vec3(signed_value(steps[0]), signed_value(steps[1]), signed_value(steps[2])) * step;
}

inline vec3 normal_of(const Steps<2>& steps) {
  const float x = signed_value(steps[0]);
  const float y = signed_value(steps[1]);
  const float z = normal_reach - std::abs(x) - std::abs(y);
  const float fold = z < 0 ? -z : 0;
  return direction_or({x - std::copysign(fold, x), y - std::copysign(fold, y), z}, y_axis);
}

/// A change within any one group of four bytes changes it.
inline std::uint32_t checksum(std::span<const std::uint8_t> bytes) {
  auto sum = static_cast<std::uint32_t>(bytes.size());
  const auto add = [&sum](std::uint32_t word) { sum = ((sum << 5U | sum >> 27U) ^ word) * 0x9E3779B1U; };
  for (; bytes.size() >= 4; bytes = bytes.subspan(4)) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    add(word);
  }
  for (const std::uint8_t byte : bytes) {
    add(byte);
  }
  return sum;
}

} // namespace kakera::mesh_format
