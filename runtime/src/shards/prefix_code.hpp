#pragma once

// Whole numbers in few bits. A prefix code gives a number's symbol, and the low bits of a large number follow as they
// are. Bits fill each byte from its lowest. docs/formats.md describes it.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace kakera::prefix_code {

/// A number below 16 is its own symbol. Any other has the symbol of its width, from 5 to 32 bits.
inline constexpr std::uint32_t small_numbers = 16;
inline constexpr std::uint32_t symbol_count = small_numbers + 28;
inline constexpr std::uint32_t longest_code = 9;
/// A code's length is stored in this many bits.
inline constexpr std::uint32_t length_bits = 4;

inline std::uint32_t symbol_of(std::uint32_t number) {
  return number < small_numbers ? number : static_cast<std::uint32_t>(std::bit_width(number)) + 11;
}
/// How many bits follow the symbol. They are all but the number's highest.
inline std::uint32_t low_bits_of(std::uint32_t symbol) { return symbol < small_numbers ? 0 : symbol - 12; }

/// Gives 0, -1, 1, -2 and so on the numbers 0, 1, 2, 3. Differences wrap round, so they are held unsigned.
inline std::uint32_t zigzag(std::uint32_t difference) { return (difference << 1U) ^ (0 - (difference >> 31U)); }
inline std::uint32_t unzigzag(std::uint32_t number) { return (number >> 1U) ^ (0 - (number & 1U)); }

/// Each symbol has an entry. A length of 0 marks a symbol that is not used.
using PerSymbol = std::array<std::uint32_t, symbol_count>;

/// The canonical codes of those lengths, each with its first bit lowest, or none if they cannot be told apart.
std::optional<PerSymbol> codes_of(const PerSymbol& lengths);

/// Reads numbers of several kinds, each of which has a code of its own. Past the end it reads zeros.
class Reader {
public:
  explicit Reader(std::span<const std::uint8_t> bytes);

  /// Reads the codes with which the bytes start. It is false if one of them is no prefix code.
  bool read_codes(std::size_t kinds);

  /// Every number takes at least one bit.
  std::uint32_t read(std::size_t kind) {
    const std::uint64_t bits = peek();
    const Entry entry = tables_[kind][bits % table_size];
    position_ += entry.length;
    const auto low = static_cast<std::uint32_t>(bits >> entry.code_length) & ((1U << entry.low_bits) - 1);
    return std::uint32_t{entry.high} << entry.low_bits | low;
  }

  bool overrun() const { return position_ > 8 * size_; }
  bool at_end() const { return (position_ + 7) / 8 == size_; }

private:
  static constexpr std::size_t table_size = std::size_t{1} << longest_code;

  /// What a number is, if the next bits are this entry's index. Bits that start no code read as 0.
  struct Entry {
    std::uint8_t length = 1; ///< It counts the code and the low bits.
    std::uint8_t code_length = 1;
    std::uint8_t low_bits = 0;
    std::uint8_t high = 0;
  };

  /// Gives at least the next 57 bits.
  std::uint64_t peek() const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &padded_[position_ / 8 < size_ ? position_ / 8 : size_], sizeof bits);
    return bits >> position_ % 8;
  }

  std::uint64_t size_;
  std::uint64_t position_ = 0; ///< It counts bits.
  std::vector<std::uint8_t> padded_;
  std::vector<std::array<Entry, table_size>> tables_;
};

} // namespace kakera::prefix_code
