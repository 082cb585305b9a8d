#pragma once

#include <kakera/types.hpp>

#include <nlohmann/json.hpp>

#include <optional>

namespace kakera {

using Json = nlohmann::json;

/// Takes a byte-order mark and comments. Empty, with the cause and its line and column in `error`, on a fault.
std::optional<Json> parse_json(std::string_view text, std::string& error);

} // namespace kakera
