#pragma once

#include <kakera/kakera.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace kakera::c {

// How size-tagged structs cross the C API. A caller's struct is never touched through its type, since one from an
// older release is shorter: it is copied, as far as its size says.

/// The sizeof that a struct had when `field` was its last, and `Widest` its most aligned member's type.
#define KAKERA_SIZE_THROUGH(type, field, Widest)                                                                       \
  ((offsetof(type, field) + sizeof(type::field) + alignof(Widest) - 1) / alignof(Widest) * alignof(Widest))

/// The name of a size-tagged struct, and its size in each release in which that changed. Today's size is accepted
/// whether it is listed or not. Add it here when it is released.
template <class T>
struct Released;

#define KAKERA_RELEASED(type, ...)                                                                                     \
  template <>                                                                                                          \
  struct Released<type> {                                                                                              \
    static constexpr const char* name = #type;                                                                         \
    static constexpr std::size_t sizes[] = {__VA_ARGS__};                                                              \
  }

// NOLINTBEGIN(bugprone-sizeof-expression): some last fields are pointers to structs.
KAKERA_RELEASED(kakera_version, KAKERA_SIZE_THROUGH(kakera_version, preset_format, int32_t));
KAKERA_RELEASED(kakera_texture, KAKERA_SIZE_THROUGH(kakera_texture, path, void*));
KAKERA_RELEASED(kakera_parameter, KAKERA_SIZE_THROUGH(kakera_parameter, choices, double));
KAKERA_RELEASED(kakera_conventions, KAKERA_SIZE_THROUGH(kakera_conventions, linear_color, int32_t),
                KAKERA_SIZE_THROUGH(kakera_conventions, pixels_from_bottom, int32_t));
KAKERA_RELEASED(kakera_options, KAKERA_SIZE_THROUGH(kakera_options, shards, void*));
KAKERA_RELEASED(kakera_view, KAKERA_SIZE_THROUGH(kakera_view, farthest, float));
KAKERA_RELEASED(kakera_event, KAKERA_SIZE_THROUGH(kakera_event, actor, double),
                KAKERA_SIZE_THROUGH(kakera_event, voice, double));
KAKERA_RELEASED(kakera_feedback, KAKERA_SIZE_THROUGH(kakera_feedback, anchors, double));
KAKERA_RELEASED(kakera_status, KAKERA_SIZE_THROUGH(kakera_status, problem_count, double),
                KAKERA_SIZE_THROUGH(kakera_status, reserved, double));
KAKERA_RELEASED(kakera_draw, KAKERA_SIZE_THROUGH(kakera_draw, clip, uint64_t),
                KAKERA_SIZE_THROUGH(kakera_draw, glow, double));
KAKERA_RELEASED(kakera_material, KAKERA_SIZE_THROUGH(kakera_material, crisp, int32_t),
                KAKERA_SIZE_THROUGH(kakera_material, softness, float));
KAKERA_RELEASED(kakera_actor, KAKERA_SIZE_THROUGH(kakera_actor, overlay_scale, float));
KAKERA_RELEASED(kakera_mesh, KAKERA_SIZE_THROUGH(kakera_mesh, sections, void*),
                KAKERA_SIZE_THROUGH(kakera_mesh, id, uint64_t));
KAKERA_RELEASED(kakera_pyramid_options, KAKERA_SIZE_THROUGH(kakera_pyramid_options, conventions, void*));
KAKERA_RELEASED(kakera_shard, KAKERA_SIZE_THROUGH(kakera_shard, hull, void*));
KAKERA_RELEASED(kakera_body, KAKERA_SIZE_THROUGH(kakera_body, spin, float));
KAKERA_RELEASED(kakera_hit, KAKERA_SIZE_THROUGH(kakera_hit, reserved, double));
KAKERA_RELEASED(kakera_ray_hit, KAKERA_SIZE_THROUGH(kakera_ray_hit, distance, float));
KAKERA_RELEASED(kakera_shard_state, KAKERA_SIZE_THROUGH(kakera_shard_state, pose, float));
KAKERA_RELEASED(kakera_quantization, KAKERA_SIZE_THROUGH(kakera_quantization, pixel_snap, int32_t));
// NOLINTEND(bugprone-sizeof-expression)

inline std::uint32_t size_tag(const void* tagged) {
  std::uint32_t size = 0;
  std::memcpy(&size, tagged, sizeof size);
  return size;
}

/// Reads a caller's struct, whose size must have been checked. The fields that it lacks come from `defaults`.
template <class T>
T read_tagged(const T* given, T defaults = {}) {
  std::memcpy(static_cast<void*>(&defaults), static_cast<const void*>(given), size_tag(given));
  return defaults;
}

/// Fills element `index` of a caller's array of structs, whose first one's size must have been checked.
template <class T>
void write_tagged(T value, T* out, std::size_t index = 0) {
  value.size = size_tag(out);
  std::memcpy(reinterpret_cast<std::byte*>(out) + index * value.size, &value, value.size);
}

} // namespace kakera::c
