#pragma once

#include "schema/value.hpp"

#include <string_view>

namespace kakera {

inline constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Whether it is all digits of base64, but for padding at its end.
bool is_base64(std::string_view text);
/// Null when it is not base64.
Bytes decode_base64(std::string_view text);

} // namespace kakera
