#pragma once

#include "schema/node.hpp"

namespace kakera {

/// The steps from each version of the preset format to the next. Adding one raises the version.
std::span<const Migration> preset_migrations();

/// Gives a field to each effect of that kind that lacks it. `value` is JSON text. A migration calls this to write down
/// a default that has changed.
void add_to_effects(nlohmann::json& file, std::string_view kind, const char* field, std::string_view value);

/// Version 1 of both formats knew only rim glass.
void keep_rim_glass(nlohmann::json& file);

/// In version 1 of both formats, a quantized model grew smoothly as it came nearer.
void keep_smooth_size(nlohmann::json& file);

/// In version 1 of both formats, a model that breaks played as one copy however many it asked for.
void keep_one_breaking_copy(nlohmann::json& file);

} // namespace kakera
