#include "oracle.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/clip.h>
#include <CGAL/Polygon_mesh_processing/measure.h>
#include <CGAL/Surface_mesh.h>

namespace kakera {

double volume_in_cell(const Mesh& mesh, const std::vector<std::array<double, 3>>& seeds, std::size_t cell) {
  using Point = CGAL::Epick::Point_3;
  CGAL::Surface_mesh<Point> solid;
  std::map<Point, CGAL::SM_Vertex_index> welded;
  const auto corner = [&](std::size_t index) {
    const auto [x, y, z] = mesh.vertices[mesh.indices[index]].position;
    const Point point(x, y, z);
    return welded.contains(point) ? welded[point] : (welded[point] = solid.add_vertex(point));
  };
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    solid.add_face(corner(i), corner(i + 1), corner(i + 2));
  }
  const auto seed = [&](std::size_t i) { return Point(seeds[i][0], seeds[i][1], seeds[i][2]); };
  for (std::size_t other = 0; other < seeds.size() && solid.number_of_faces() > 0; ++other) {
    if (other != cell) {
      const CGAL::Epick::Plane_3 wall(CGAL::midpoint(seed(cell), seed(other)), seed(other) - seed(cell));
      CGAL::Polygon_mesh_processing::clip(solid, wall, CGAL::parameters::clip_volume(true));
    }
  }
  return CGAL::Polygon_mesh_processing::volume(solid);
}

} // namespace kakera
