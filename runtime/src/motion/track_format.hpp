#pragma once

// The layout of tracks, written once for both directions. docs/simulation.md describes it.

#include "motion/tracks.hpp"

#include <algorithm>
#include <bit>

namespace kakera::track_format {

inline constexpr std::uint8_t version = 1;
inline constexpr std::uint32_t most_steps = 0xFFFF;
inline constexpr int largest_amount = 0x7FFF;

/// How often one kind of bit has been 1, out of 65,536. It learns fast at first, and then settles.
struct Odds {
  std::uint16_t ones = 0x8000;
  std::uint16_t seen = 0;

  void learn(bool bit) {
    seen += seen < 60 ? 1 : 0;
    ones += ((bit ? 0xFE00 : 0x0200) - ones) / (seen + 1);
  }
};

/// The interval that both ends of a binary arithmetic coder narrow in step.
struct Interval {
  std::uint32_t low = 0;
  std::uint32_t high = 0xFFFFFFFF;

  std::uint32_t split(Odds odds) const { return low + (std::uint64_t{high - low} * odds.ones >> 16U); }
  void narrow(std::uint32_t split, bool bit) {
    // It takes no branch, since the bits of a good code cannot be foreseen.
    const std::uint32_t ones = 0 - static_cast<std::uint32_t>(bit);
    high = (split & ones) | (high & ~ones);
    low = (low & ones) | ((split + 1) & ~ones);
  }
  bool byte_settled() const { return (low ^ high) >> 24U == 0; }
  std::uint8_t shift() {
    const auto byte = static_cast<std::uint8_t>(low >> 24U);
    low <<= 8U;
    high = high << 8U | 0xFFU;
    return byte;
  }
};

struct Header {
  std::uint32_t shards = 0;
  std::uint32_t segments = 0;
  float step_rate = 0;    ///< Steps a second.
  float move_unit = 0;    ///< Metres.
  std::uint32_t fall = 0; ///< The sag of one step's free fall, in 65,536ths of a unit.
};

struct TrackHeader {
  vec3 origin{0};
  std::uint32_t turn_level = 0;
  std::uint32_t segments = 0;
  std::uint32_t landings = 0;
};

struct LandingRecord {
  std::uint32_t steps = 0; ///< Since the shard's landing before.
  std::uint32_t speed_level = 0;
};

inline constexpr std::uint32_t most_turn_level = 48;
inline constexpr std::uint32_t most_speed_level = 384;
/// Radians.
inline float turn_unit(std::uint32_t level) { return std::exp2(-0.25F * static_cast<float>(level) - 4); }
/// Metres a second.
inline float landing_speed(std::uint32_t level) { return std::exp2(static_cast<float>(level) / 16 - 12); }

/// Where the next segment starts. The turn is carried in full, so that a segment's rounding of it does not add up.
struct Cursor {
  vec3 origin{0};
  glm::ivec3 offset{0};
  quat turn = no_rotation;

  ShardPose pose(float move_unit) const { return {origin + vec3(offset) * move_unit, turn}; }
  void pass(const Segment& segment, float turn_unit) {
    offset += glm::ivec3(segment.move[0], segment.move[1], segment.move[2]);
    turn = glm::normalize(rotation_by(vec3(segment.turn[0], segment.turn[1], segment.turn[2]) * turn_unit) * turn);
  }
};

/// Reads or writes the fields. `Bits::code(odds, bit)` writes the bit, or ignores it and reads one, and returns it.
template <class Bits>
class Codec {
public:
  explicit Codec(Bits& bits) : bits_(bits) {}

  void code(Header& header) {
    header.shards = raw(header.shards, 32);
    header.segments = raw(header.segments, 32);
    code(header.step_rate);
    code(header.move_unit);
    fall_ = header.fall = raw(header.fall, 32);
  }

  void code(TrackHeader& track) {
    code(track.origin.x);
    code(track.origin.y);
    code(track.origin.z);
    track.turn_level = number(counts_[0], track.turn_level);
    track.segments = number(counts_[1], track.segments);
    track.landings = number(counts_[2], track.landings);
    before_ = {};
  }

  void code(LandingRecord& landing) {
    landing.steps = number(counts_[3], landing.steps);
    landing.speed_level = number(counts_[4], landing.speed_level);
  }

  /// Codes all of a segment but where it starts.
  void code(Segment& segment) {
    segment.steps = number(lengths_[width(before_.steps) / 3], segment.steps - 1U) + 1;
    const std::int64_t steps = segment.steps;
    const int length = std::min(width(segment.steps), 7);
    // Bends are guessed from gravity, and the rest from the speed at which the segment before ended.
    const auto carried = [&](const Segment::Amount& line, const Segment::Amount& bend, const Segment::Amount& now) {
      Guess guess;
      for (std::size_t i = 0; i < 3; ++i) {
        guess[i] = (line[i] - 4 * bend[i]) * steps / std::max<int>(before_.steps, 1) - 4 * now[i];
      }
      return guess;
    };
    const auto fall = static_cast<std::int64_t>(std::uint64_t{fall_} * steps * steps >> 16U);
    code(amounts_[0], length, segment.sag, {0, fall, 0});
    code(amounts_[1], length, segment.move, carried(before_.move, before_.sag, segment.sag));
    code(amounts_[2], length, segment.swerve, {});
    code(amounts_[3], length, segment.turn, carried(before_.turn, before_.swerve, segment.swerve));
    before_ = segment;
  }

private:
  using Guess = std::array<std::int64_t, 3>;
  using NumberOdds = std::array<Odds, 32>;
  struct AmountOdds {
    std::array<Odds, 8> guessed;
    std::array<NumberOdds, 8> first; ///< By the segment's length.
    std::array<NumberOdds, 8> later; ///< By the size of the coordinates so far.
  };

  static int width(std::uint32_t value) { return static_cast<int>(std::bit_width(value)); }

  bool flag(Odds& odds, bool bit) {
    bit = bits_.code(odds, bit);
    odds.learn(bit);
    return bit;
  }

  std::uint32_t raw(std::uint32_t value, int count) {
    std::uint32_t coded = 0;
    while (count-- > 0) {
      coded = coded << 1U | (bits_.code({}, (value >> count & 1U) != 0) ? 1U : 0U);
    }
    return coded;
  }

  void code(float& value) { value = glm::uintBitsToFloat(raw(glm::floatBitsToUint(value), 32)); }

  /// Codes its width in unary, at learnt odds, and then the bits below the highest.
  std::uint32_t number(NumberOdds& odds, std::uint32_t value) {
    int bits = 0;
    while (bits < 31 && flag(odds[bits], width(value) > bits)) {
      ++bits;
    }
    return bits == 0 ? 0 : 1U << (bits - 1) | raw(value, bits - 1);
  }

  /// Codes the amount, or its difference from the guess where that is shorter. Differences wrap round.
  void code(AmountOdds& odds, int length, Segment::Amount& amount, const Guess& guess) {
    int saved = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      saved += width(std::abs(amount[i])) - width(std::abs(static_cast<std::int16_t>(amount[i] - guess[i])));
    }
    const bool guessed = flag(odds.guessed[length], saved > 0);
    int widest = 0;
    for (const std::size_t i : {0, 2, 1}) {
      const std::int64_t base = guessed ? guess[i] : 0;
      const auto rest = static_cast<std::int16_t>(amount[i] - base);
      const std::int64_t size = number(i == 0 ? odds.first[length] : odds.later[widest], std::abs(rest));
      amount[i] = static_cast<std::int16_t>(base + (size != 0 && raw(rest < 0 ? 1 : 0, 1) != 0 ? -size : size));
      widest = std::clamp(width(size), widest, 7);
    }
  }

  Bits& bits_;
  std::uint32_t fall_ = 0;
  Segment before_;
  std::array<NumberOdds, 5> counts_{};
  std::array<NumberOdds, 6> lengths_{};
  std::array<AmountOdds, 4> amounts_{};
};

} // namespace kakera::track_format
