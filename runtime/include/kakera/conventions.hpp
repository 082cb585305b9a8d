#pragma once

#include <kakera/types.hpp>

namespace kakera {

/// Each has the mirror that its engine's own glTF importer applies, so shards fit the model that the game loaded.
enum class Axes {
  RightHandedYUp, ///< Kakera's own. A camera with no rotation looks along -Z.
  LeftHandedYUp,  ///< (-x, y, z). A camera with no rotation looks along +Z.
  LeftHandedZUp,  ///< (x, z, y). A camera with no rotation looks along +X.
};

/// How a game differs from types.hpp. All that it gives and gets in 3D is then in its own axes and units, meshes too.
/// Pixels, overrides, volumes, masses and the values of events stay as they are.
struct Conventions {
  Axes axes = Axes::RightHandedYUp;
  float units_per_metre = 1;
  bool clockwise = false;    ///< Front faces wind clockwise on the screen.
  bool flip_v = false;       ///< V counts from a picture's bottom.
  bool linear_color = false; ///< Colours come as linear light, not sRGB.
  bool operator==(const Conventions&) const = default;
};

} // namespace kakera
