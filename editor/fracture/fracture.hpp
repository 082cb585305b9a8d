#pragma once

#include "document/bake_settings.hpp"
#include "platform/task.hpp"

#include <kakera/shards.hpp>

#include <string>

namespace kakera::fracture {

using document::Crumbs;
using document::CutMode;
using document::CutPattern;
using document::CutSettings;

/// Returns the settings for cells of about one size, with a shard for each island, as `kakera fracture` cuts them.
inline CutSettings even_cut(int shards) {
  return {.shards = shards, .join_parts = false, .pattern = CutPattern::Even, .inner_repeats = 2, .crumb_size = 0.02F};
}

struct Settings {
  CutSettings cut; ///< The runtime makes pyramids, so that mode is not for here. Lengths are in the mesh's units.
  std::uint32_t seed = 1;
  Vec3 impact;                                 ///< Impact and Radial centre on this point of the mesh's space.
  std::vector<std::uint32_t> unbroken_parts;   ///< Each of these values of Vertex::piece becomes a fixed shard.
  std::vector<std::array<double, 3>> seeds;    ///< Any given here replace the pattern's cell centres.
  std::vector<std::uint32_t> cutout_materials; ///< Walls of these, such as leaves, keep their material and UVs.
  std::vector<double> texture_pixels;          ///< Each material has the count of its texture's pixels, or 0.
  Spots fine, coarse; ///< Shards are smaller or larger within these balls, which are in the mesh's space and units.
  bool operator==(const Settings&) const = default;
};

struct Fractured {
  Shards shards;
  std::string mode;                   ///< It is "solid", "shell", or "mixed" when parts differ.
  std::vector<std::string> diagnosis; ///< They tell the designer what the mesh is, what was picked and why.
};

/// Cuts any mesh into closed shards. The result is the same on any number of threads; 0 uses every core.
/// Throws Error when there is nothing to break, or Cancelled.
Fractured break_mesh(const Mesh& mesh, const Settings& settings, const Task& task = {}, int threads = 0);

} // namespace kakera::fracture
