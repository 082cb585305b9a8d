#include "authoring/prefix_writer.hpp"

namespace kakera::prefix_code {
namespace {

/// Every code starts at the longest. Then, while there is room, the one that saves most for its room is shortened.
PerSymbol lengths_for(const PerSymbol& counts) {
  PerSymbol lengths{};
  std::uint32_t room = 1U << longest_code;
  for (std::uint32_t symbol = 0; symbol < symbol_count; ++symbol) {
    if (counts[symbol] > 0) {
      lengths[symbol] = longest_code;
      --room;
    }
  }
  const auto cost = [&](std::uint32_t symbol) { return 1U << (longest_code - lengths[symbol]); };
  const auto worth = [&](std::uint32_t symbol) { return std::uint64_t{counts[symbol]} << lengths[symbol]; };
  while (true) {
    std::optional<std::uint32_t> best;
    for (std::uint32_t symbol = 0; symbol < symbol_count; ++symbol) {
      if (lengths[symbol] > 1 && cost(symbol) <= room && (!best || worth(symbol) > worth(*best))) {
        best = symbol;
      }
    }
    if (!best) {
      return lengths;
    }
    room -= cost(*best);
    --lengths[*best];
  }
}

class BitWriter {
public:
  /// Writes the lowest `count` bits of `value`.
  void write(std::uint64_t value, std::uint32_t count) {
    waiting_ |= (value & ((std::uint64_t{1} << count) - 1)) << waiting_count_;
    for (waiting_count_ += count; waiting_count_ >= 8; waiting_count_ -= 8, waiting_ >>= 8U) {
      bytes_.push_back(static_cast<std::uint8_t>(waiting_));
    }
  }

  std::vector<std::uint8_t> finish() {
    write(0, 7);
    return std::move(bytes_);
  }

private:
  std::vector<std::uint8_t> bytes_;
  std::uint64_t waiting_ = 0;
  std::uint32_t waiting_count_ = 0;
};

} // namespace

std::vector<std::uint8_t> Writer::bytes() const {
  std::vector<PerSymbol> all_counts(kinds_);
  for (const auto& [kind, value] : numbers_) {
    ++all_counts[kind][symbol_of(value)];
  }
  BitWriter bits;
  std::vector<PerSymbol> lengths;
  std::vector<PerSymbol> codes;
  for (const PerSymbol& counts : all_counts) {
    codes.push_back(codes_of(lengths.emplace_back(lengths_for(counts))).value());
    for (const std::uint32_t length : lengths.back()) {
      bits.write(length, length_bits);
    }
  }
  for (const auto& [kind, value] : numbers_) {
    const std::uint32_t symbol = symbol_of(value);
    bits.write(codes[kind][symbol], lengths[kind][symbol]);
    bits.write(value, low_bits_of(symbol));
  }
  return bits.finish();
}

} // namespace kakera::prefix_code
