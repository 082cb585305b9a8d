#pragma once

#include <kakera/types.hpp>

#include <vector>

namespace kakera::fracture {

enum class CrackPattern { Grid, Voronoi, Web };

/// Places are shares of the picture, from its top left.
struct CrackSettings {
  CrackPattern pattern = CrackPattern::Grid;
  int columns = 12; ///< Of a 16:9 picture. Other shapes keep about the same number of cells, and their shape.
  int rows = 7;
  int spokes = 14;
  int rings = 6;
  float irregularity = 1;    ///< From 0, evenly spaced, to 1, anywhere in its cell.
  std::vector<Vec2> impacts; ///< The centres of a web.
  std::vector<Vec2> points;  ///< When not empty, the designer's own points in place of the generated ones.
  std::uint32_t seed = 1;
  bool operator==(const CrackSettings&) const = default;
};

/// Convex pieces that cover the unit square exactly. Neighbours share corners, with no corner in the middle of
/// another piece's edge, so that no pixel falls between them.
struct Cracks {
  std::vector<Vec2> corners;
  std::vector<std::vector<std::uint32_t>> pieces; ///< Counter-clockwise as seen, that is with y down.
};

/// The points that make the pattern, for the designer to edit. Given back as `points`, they make the same one.
std::vector<Vec2> crack_points(const CrackSettings& settings, float aspect);

/// The pattern for a picture `aspect` times as wide as high.
Cracks crack_picture(const CrackSettings& settings, float aspect);

} // namespace kakera::fracture
