#include "fracture/delaunay.hpp"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include <algorithm>

namespace kakera::fracture {

std::vector<Triangle> delaunay_triangles(std::span<const glm::dvec2> points) {
  using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
  using Structure = CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<unsigned, Kernel>>;
  CGAL::Delaunay_triangulation_2<Kernel, Structure> triangulation;
  Structure::Face_handle near;
  for (unsigned i = 0; i < points.size(); ++i) {
    const auto vertex = triangulation.insert({points[i].x, points[i].y}, near);
    vertex->info() = i;
    near = vertex->face();
  }
  std::vector<Triangle> triangles;
  for (const auto face : triangulation.finite_face_handles()) {
    Triangle& added = triangles.emplace_back();
    added = {face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()};
    std::ranges::rotate(added, std::ranges::min_element(added));
  }
  std::ranges::sort(triangles);
  return triangles;
}

} // namespace kakera::fracture
