#pragma once

#include "schema/base64.hpp"
#include "schema/parameter.hpp"

#include <nlohmann/json_fwd.hpp>

#include <optional>

namespace kakera {

/// Why the parameter does not allow the value, and what it does allow. Empty when it is legal.
std::string fault_in(const Parameter& parameter, const Value& value);

/// A legal value, or none with the cause in `error`.
std::optional<Value> read_value(const Parameter& parameter, const nlohmann::json& json, std::string& error);
std::optional<Value> parse_value(const Parameter& parameter, std::string_view json, std::string& error);

} // namespace kakera
