#pragma once

// What the functions of kakera.h share: handles, checks of arguments, and copies between the two APIs' types.

#include <kakera/kakera.h>
#include <kakera/kakera.hpp>

#include <cstring>

// NOLINTBEGIN(readability-identifier-naming)
struct kakera_preset {
  kakera::Preset preset;
  std::vector<std::string> textures, warnings;
};

struct kakera_instance {
  std::shared_ptr<kakera::Instance> instance; ///< Shared, as a garbage collector frees handles in any order.
  kakera::Conventions conventions;
  kakera::Inputs inputs;
  std::span<const kakera::Event> events;
};

struct kakera_shards {
  std::shared_ptr<const kakera::Shards> shards;
  std::vector<kakera_section> sections;
};
// NOLINTEND(readability-identifier-naming)

namespace kakera::c {

/// Sets the last error, and returns `code`.
kakera_result fail(kakera_result code, std::string_view message);

/// Checks one call's arguments, and keeps the first fault. It is true when there is one.
class Faults {
public:
  Faults& given(const void* pointer, const char* name);
  /// A struct that starts with its size.
  template <class T>
  Faults& sized(const T* tagged, const char* name) {
    return given(tagged, name).size_is(tagged != nullptr ? tagged->size : 0, sizeof(T), name);
  }
  template <class T>
  Faults& sized_or_null(const T* tagged, const char* name) {
    return tagged != nullptr ? sized(tagged, name) : *this;
  }
  Faults& below(std::size_t index, std::size_t count, const char* name);
  /// Writes `needed` to `count`, which must have been checked.
  Faults& fits(std::size_t needed, const void* buffer, std::uint32_t capacity, std::uint32_t& count);

  operator kakera_result() const { return result_; }

private:
  Faults& size_is(std::uint32_t size, std::size_t known, const char* name);

  kakera_result result_ = KAKERA_OK;
};

/// For work that allocates, so that no exception leaves the library.
template <class Work>
kakera_result guarded(const Work& work) {
  try {
    return work();
  } catch (const std::exception&) {
    return fail(KAKERA_ERROR_MEMORY, "Out of memory.");
  }
}

/// Between types of the same layout.
template <class From, class To>
void put(const From& from, To& to) {
  static_assert(sizeof(From) == sizeof(To) && std::is_trivially_copyable_v<From>);
  std::memcpy(static_cast<void*>(&to), &from, sizeof to);
}

template <class To, class From>
To as(const From& from) {
  To to;
  put(from, to);
  return to;
}

inline Vec3 vec3_at(const float* numbers) { return {numbers[0], numbers[1], numbers[2]}; }

View view_of(const kakera_view& view);
Conventions conventions_of(const kakera_conventions* conventions);

} // namespace kakera::c
