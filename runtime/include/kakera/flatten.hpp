#pragma once

#include <kakera/frame.hpp>

namespace kakera {

struct FlatVertex {
  Vec3 position; ///< In the draw's layer, ready for clip_matrix.
  Vec2 uv;
  Color color; ///< With material, tint, a simple light and the rim of glass multiplied in.
};

struct FlatBatch {
  const Draw* draw = nullptr; ///< For its layer, texture, blend, wrap and depth settings.
  std::uint32_t first = 0;    ///< Into Triangles::vertices, three to a triangle.
  std::uint32_t count = 0;
};

struct Triangles {
  std::vector<FlatVertex> vertices;
  std::vector<FlatBatch> batches;
};

/// Replaces `out` with the frame as triangles that need only texture x vertex colour. Intact models are left out.
/// It allocates only while `out` is smaller than a frame needs.
KAKERA_API void flatten(const Frame& frame, Triangles& out);

} // namespace kakera
