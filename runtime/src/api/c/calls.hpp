#pragma once

// What the functions of kakera.h share: handles, checks of arguments, and copies between the two APIs' types.

#include "api/c/sizes.hpp"

#include <kakera/kakera.hpp>

#include <mutex>

// NOLINTBEGIN(readability-identifier-naming)
struct kakera_preset {
  kakera::Preset preset;
  std::vector<std::string> textures, warnings, sounds, sound_files;

  // These are listed when they are first asked for. Threads may share a preset.
  mutable std::mutex mutex;
  mutable std::vector<std::string> parameter_names, parameter_choices;
};

struct kakera_instance {
  std::shared_ptr<kakera::Instance> instance; ///< It is shared, as a garbage collector frees handles in any order.
  kakera::Conventions conventions;
  kakera::Inputs inputs;
  std::span<const kakera::Event> events;
  std::vector<std::vector<kakera_section>> mesh_sections; ///< Each of the instance's meshes has its own list.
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
  explicit Faults(kakera_result earlier = KAKERA_OK) : result_(earlier) {}

  Faults& given(const void* pointer, const char* name);
  /// Checks a struct that starts with its size.
  template <class T>
  Faults& sized(const T* tagged, const char* name) {
    return given(tagged, name).size_is(tagged, sizeof(T), Released<T>::sizes, Released<T>::name);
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
  Faults& size_is(const void* tagged, std::size_t current, std::span<const std::size_t> released, const char* type);

  kakera_result result_;
};

/// Runs work that allocates, so that no exception leaves the library.
template <class Work>
kakera_result guarded(const Work& work) {
  try {
    return work();
  } catch (const std::exception&) {
    return fail(KAKERA_ERROR_MEMORY, "Out of memory.");
  }
}

/// Copies between types of the same layout.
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

kakera_view default_view();
kakera_conventions default_conventions();
/// Each reads a caller's struct, whose size must have been checked.
inline kakera_view read_view(const kakera_view* view) { return read_tagged(view, default_view()); }
Conventions conventions_of(const kakera_conventions* conventions);

View view_of(const kakera_view& view);
std::vector<kakera_section> sections_of(const Mesh& mesh);
kakera_mesh mesh_of(const Mesh& mesh, std::span<const kakera_section> sections, std::uint64_t id);

} // namespace kakera::c
