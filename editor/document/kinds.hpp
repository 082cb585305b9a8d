#pragma once

#include <string_view>

/// The kinds of node that a scene or a preset holds, so that a misspelt one does not compile.
namespace kakera::kinds {

inline constexpr std::string_view scene = "scene";

// These are actors.
inline constexpr std::string_view model = "model";
inline constexpr std::string_view sprite = "sprite";
inline constexpr std::string_view sheet = "sheet";
inline constexpr std::string_view screen = "screen";
inline constexpr std::string_view debris = "debris";

// These are effects.
inline constexpr std::string_view screen_shatter = "screen_shatter";
inline constexpr std::string_view glass_explode = "glass_explode";
inline constexpr std::string_view sprite_shatter = "sprite_shatter";
inline constexpr std::string_view ui_flight = "ui_flight";
inline constexpr std::string_view spin = "spin";
inline constexpr std::string_view quantize = "quantize";
inline constexpr std::string_view uv_scroll = "uv_scroll";
inline constexpr std::string_view bulge = "bulge";
inline constexpr std::string_view fade = "fade";
inline constexpr std::string_view shake = "shake";
inline constexpr std::string_view punch = "punch";
inline constexpr std::string_view camera_shake = "camera_shake";
inline constexpr std::string_view hit_stop = "hit_stop";
inline constexpr std::string_view sound = "sound";
inline constexpr std::string_view event = "event";

inline constexpr std::string_view hit = "hit";
inline constexpr std::string_view take = "take";
inline constexpr std::string_view anchor = "anchor";

// Only a scene holds these.
inline constexpr std::string_view material = "material";
inline constexpr std::string_view part = "part";
inline constexpr std::string_view stage = "stage";
inline constexpr std::string_view point = "point";
inline constexpr std::string_view prop = "prop";

// Only a preset holds these.
inline constexpr std::string_view baked = "baked";
inline constexpr std::string_view surface = "surface";
inline constexpr std::string_view pattern = "pattern";

} // namespace kakera::kinds
