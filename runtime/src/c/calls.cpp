#include "c/calls.hpp"

#include "core/wording.hpp"

#include <algorithm>

namespace kakera::c {
namespace {

// A fixed buffer, so that running out of memory can be reported too.
thread_local std::array<char, 2048> last_error{};

} // namespace

kakera_result fail(kakera_result code, std::string_view message) {
  std::size_t end = std::min(message.size(), last_error.size() - 1);
  while (end > 0 && end < message.size() && (message[end] & 0xC0) == 0x80) {
    --end;
  }
  last_error[message.copy(last_error.data(), end)] = 0;
  return code;
}

Faults& Faults::given(const void* pointer, const char* name) {
  if (result_ == KAKERA_OK && pointer == nullptr) {
    result_ = guarded([&] { return fail(KAKERA_ERROR_NULL, joined({"The ", name, " is null."})); });
  }
  return *this;
}

Faults& Faults::size_is(std::uint32_t size, std::size_t known, const char* name) {
  if (result_ == KAKERA_OK && size != known) {
    result_ = guarded([&] {
      return fail(KAKERA_ERROR_STRUCT_SIZE, joined({"The size of the ", name, " is ", number_text(size),
                                                    ". Set it to the struct's sizeof, ", number_text(known), "."}));
    });
  }
  return *this;
}

Faults& Faults::below(std::size_t index, std::size_t count, const char* name) {
  if (result_ == KAKERA_OK && index >= count) {
    result_ = guarded([&] {
      return fail(KAKERA_ERROR_ARGUMENT,
                  joined({"There is no ", name, " ", number_text(index), ". There are ", number_text(count), "."}));
    });
  }
  return *this;
}

Faults& Faults::fits(std::size_t needed, const void* buffer, std::uint32_t capacity, std::uint32_t& count) {
  count = needed;
  if (result_ == KAKERA_OK && needed > capacity) {
    result_ = fail(KAKERA_ERROR_SHORT_BUFFER, "The buffer is too short. The count that it needs has been written.");
  }
  return needed > 0 ? given(buffer, "buffer") : *this;
}

View view_of(const kakera_view& view) {
  return {{as<Vec3>(view.position), as<Quat>(view.rotation), view.fov_y, view.ortho_height},
          as<Vec2>(view.viewport),
          view.pixel_size};
}

Conventions conventions_of(const kakera_conventions* conventions) {
  if (conventions == nullptr) {
    return {};
  }
  return {static_cast<Axes>(conventions->axes), conventions->units_per_metre, conventions->clockwise != 0,
          conventions->flip_v != 0, conventions->linear_color != 0};
}

} // namespace kakera::c

const char* kakera_last_error() { return kakera::c::last_error.data(); }
