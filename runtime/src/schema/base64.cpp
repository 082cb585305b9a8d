#include "schema/base64.hpp"

#include <array>

namespace kakera {
namespace {

/// Any letter that is no digit is worth more than 63.
std::uint32_t worth(char letter) {
  static constexpr auto table = [] {
    std::array<std::uint8_t, 256> worths{};
    worths.fill(0xFF);
    for (std::size_t digit = 0; digit < base64_digits.size(); ++digit) {
      worths[static_cast<std::uint8_t>(base64_digits[digit])] = digit;
    }
    return worths;
  }();
  return table[static_cast<std::uint8_t>(letter)];
}

std::string_view without_padding(std::string_view text) { return text.substr(0, text.find_last_not_of('=') + 1); }

} // namespace

bool is_base64(std::string_view text) {
  text = without_padding(text);
  std::uint32_t seen = 0;
  for (; text.size() >= 4; text.remove_prefix(4)) {
    seen |= worth(text[0]) | worth(text[1]) | worth(text[2]) | worth(text[3]);
  }
  for (const char letter : text) {
    seen |= worth(letter);
  }
  return seen < 64;
}

Bytes decode_base64(std::string_view text) {
  text = without_padding(text);
  if (text.size() % 4 == 1 || !is_base64(text)) {
    return nullptr;
  }
  auto bytes = std::make_shared<std::vector<std::uint8_t>>(text.size() * 3 / 4);
  std::uint8_t* out = bytes->data();
  for (; text.size() >= 4; text.remove_prefix(4)) {
    const std::uint32_t bits = worth(text[0]) << 18U | worth(text[1]) << 12U | worth(text[2]) << 6U | worth(text[3]);
    *out++ = static_cast<std::uint8_t>(bits >> 16U);
    *out++ = static_cast<std::uint8_t>(bits >> 8U);
    *out++ = static_cast<std::uint8_t>(bits);
  }
  for (std::size_t i = 1; i < text.size(); ++i) {
    *out++ = static_cast<std::uint8_t>(worth(text[i - 1]) << (2 * i) | worth(text[i]) >> (6 - 2 * i));
  }
  return bytes;
}

} // namespace kakera
