#pragma once

#include <kakera/types.hpp>

#include <array>
#include <vector>

namespace kakera {

struct Vertex {
  Vec3 position;
  Vec3 normal;
  Vec2 uv;
  std::array<std::uint8_t, 4> color{255, 255, 255, 255};
  std::uint32_t piece = 0; ///< Which of a draw's poses and tints applies.
  bool operator==(const Vertex&) const = default;
};

/// A run of a mesh's indices, three to a triangle.
struct IndexRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  bool operator==(const IndexRange&) const = default;
};

/// The material of faces made by a cut, which the model does not have.
inline constexpr std::uint32_t cut_material = 0xFFFFFFFF;

struct Section {
  IndexRange indices;
  std::uint32_t material = 0; ///< Index into the model's materials, or cut_material.
  bool inner = false;         ///< These faces cannot be seen until the model breaks.
  bool operator==(const Section&) const = default;
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Section> sections; ///< They cover the indices, in order.
  bool operator==(const Mesh&) const = default;
};

} // namespace kakera
