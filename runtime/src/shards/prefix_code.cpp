#include "shards/prefix_code.hpp"

#include <algorithm>

namespace kakera::prefix_code {

std::optional<PerSymbol> codes_of(const PerSymbol& lengths) {
  PerSymbol codes{};
  std::uint32_t next = 0;
  for (std::uint32_t length = 1; length < 1U << length_bits; ++length, next *= 2) {
    for (std::uint32_t symbol = 0; symbol < symbol_count; ++symbol) {
      if (lengths[symbol] != length) {
        continue;
      }
      if (length > longest_code || next >> length != 0) {
        return std::nullopt;
      }
      for (std::uint32_t bit = 0; bit < length; ++bit) {
        codes[symbol] = codes[symbol] << 1U | (next >> bit & 1U);
      }
      ++next;
    }
  }
  return codes;
}

Reader::Reader(std::span<const std::uint8_t> bytes)
    : size_(bytes.size()), padded_(bytes.size() + sizeof(std::uint64_t)) {
  std::copy(bytes.begin(), bytes.end(), padded_.begin());
}

bool Reader::read_codes(std::size_t kinds) {
  tables_ = decltype(tables_)(kinds);
  for (auto& table : tables_) {
    PerSymbol lengths;
    for (std::uint32_t& length : lengths) {
      length = peek() % (1U << length_bits);
      position_ += length_bits;
    }
    const auto codes = codes_of(lengths);
    if (!codes) {
      return false;
    }
    for (std::uint32_t symbol = 0; symbol < symbol_count; ++symbol) {
      const std::uint32_t length = lengths[symbol];
      const std::uint32_t low_bits = low_bits_of(symbol);
      const Entry entry{static_cast<std::uint8_t>(length + low_bits), static_cast<std::uint8_t>(length),
                        static_cast<std::uint8_t>(low_bits), static_cast<std::uint8_t>(low_bits == 0 ? symbol : 1)};
      for (std::size_t bits = (*codes)[symbol]; length > 0 && bits < table_size; bits += std::size_t{1} << length) {
        table[bits] = entry;
      }
    }
  }
  return true;
}

} // namespace kakera::prefix_code
