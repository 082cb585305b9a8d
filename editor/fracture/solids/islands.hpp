#pragma once

#include "fracture/solids/clipping.hpp"

namespace kakera::fracture {

/// An island is a closed surface within one cell. A shard is one or more of them.
struct Island {
  struct Facet {
    Triangle vertices;
    std::uint32_t material;
    bool inner;
    bool begins_rim = false;   ///< It and the next facet are a quad at the edge of a shell's wall.
    std::uint32_t wall = none; ///< The facets that close a solid along one wall have the same number.
  };

  std::uint32_t cell = 0;
  double volume = 0;
  bool hollow = false; ///< It bounds a void in another island.
  std::vector<vec3> positions;
  std::vector<Vertex> vertices; ///< Until shards are assembled, a vertex's piece indexes `positions`.
  std::vector<Facet> facets;
  std::vector<vec3> hull_points; ///< If there are any, they stand for `positions` in physics.
};

/// These islands make one shard.
using Group = std::vector<Island*>;

struct IslandContext {
  const Cells& cells;
  const CutGeometry& geometry;
  std::span<const dvec3> placed_points; ///< The first points have these exact positions in the model.
  const Settings& settings;
  double uv_density;         ///< An inner texture repeats this often over one of the mesh's units.
  std::optional<vec3> grain; ///< If there is one, an inner texture's rows run along it.
};

/// Splits a piece into islands, giving those of a shell their wall. Returns nothing if a solid's piece is open.
std::optional<std::vector<Island>> make_islands(std::span<const Face> faces, bool solid, const IslandContext& context);

/// Returns nothing for a shard that was cut flat, whose own vertices serve.
std::vector<vec3> hull_points_of(const Group& group);

/// Adds the unbroken parts, and lays out one mesh.
Shards assemble(std::vector<Group> groups, const Mesh& mesh, const Settings& settings, const Task& task, int threads);

} // namespace kakera::fracture
