// All of CGAL that we use is here, since each file that includes it takes a minute to compile.

#include "fracture/delaunay.hpp"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Delaunay_triangulation_3.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_cell_base_with_info_3.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_3.h>

namespace kakera::fracture {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;

struct Mark {
  bool inside = false;
};

using Plane = CGAL::Constrained_Delaunay_triangulation_2<
    Kernel,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<std::uint32_t, Kernel>,
        CGAL::Constrained_triangulation_face_base_2<Kernel, CGAL::Triangulation_face_base_with_info_2<Mark, Kernel>>>,
    CGAL::No_constraint_intersection_requiring_constructions_tag>;

using Space = CGAL::Delaunay_triangulation_3<
    Kernel,
    CGAL::Triangulation_data_structure_3<CGAL::Triangulation_vertex_base_with_info_3<std::uint32_t, Kernel>,
                                         CGAL::Triangulation_cell_base_with_info_3<
                                             std::uint32_t, Kernel, CGAL::Delaunay_triangulation_cell_base_3<Kernel>>>>;

Triangle corners_of(Plane::Face_handle face) {
  return {face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()};
}

/// Of points that coincide, the last gives the vertex its index.
std::vector<Plane::Vertex_handle> insert_all(Plane& plane, std::span<const glm::dvec2> points) {
  std::vector<Plane::Vertex_handle> vertices;
  for (const glm::dvec2 point : points) {
    const auto vertex =
        plane.insert({point.x, point.y}, vertices.empty() ? Plane::Face_handle() : vertices.back()->face());
    vertex->info() = vertices.size();
    vertices.push_back(vertex);
  }
  return vertices;
}

} // namespace

std::vector<Triangle> delaunay_triangles(std::span<const glm::dvec2> points) {
  Plane plane;
  insert_all(plane, points);
  std::vector<Triangle> triangles;
  for (const Plane::Face_handle face : plane.finite_face_handles()) {
    Triangle& added = triangles.emplace_back(corners_of(face));
    std::ranges::rotate(added, std::ranges::min_element(added));
  }
  std::ranges::sort(triangles);
  return triangles;
}

std::optional<std::vector<Triangle>> fill_loops(std::span<const glm::dvec2> points, std::span<const Edge> edges) {
  Plane plane;
  const auto vertices = insert_all(plane, points);
  if (plane.number_of_vertices() != points.size() || plane.dimension() < 2) {
    return std::nullopt;
  }
  try {
    for (const auto& [from, to] : edges) {
      if (from == to) {
        return std::nullopt;
      }
      plane.insert_constraint(vertices[from], vertices[to]);
    }
  } catch (const Plane::Intersection_of_constraints_exception&) {
    return std::nullopt;
  }

  std::vector<Plane::Face_handle> inside;
  std::vector<Plane::Face_handle> outside;
  const auto reach = [&inside](Plane::Face_handle face) {
    if (!std::exchange(face->info().inside, true)) {
      inside.push_back(face);
    }
  };
  for (const auto& [from, to] : edges) {
    Plane::Face_handle face;
    int opposite = 0;
    if (!plane.is_edge(vertices[from], vertices[to], face, opposite)) {
      return std::nullopt;
    }
    const bool on_left = face->vertex(Plane::ccw(opposite)) == vertices[from];
    reach(on_left ? face : face->neighbor(opposite));
    outside.push_back(on_left ? face->neighbor(opposite) : face);
  }
  std::vector<Triangle> triangles;
  while (triangles.size() < inside.size()) {
    const Plane::Face_handle face = inside[triangles.size()];
    if (plane.is_infinite(face)) {
      return std::nullopt;
    }
    triangles.push_back(corners_of(face));
    for (int side = 0; side < 3; ++side) {
      if (!face->is_constrained(side)) {
        reach(face->neighbor(side));
      }
    }
  }
  if (std::ranges::any_of(outside, [](Plane::Face_handle face) { return face->info().inside; })) {
    return std::nullopt;
  }
  return triangles;
}

std::vector<Tetrahedron> delaunay_tetrahedra(std::span<const glm::dvec3> points) {
  // Inserted in order from the last, since CGAL's own sorting shuffles, and the far seeds at the end go best first.
  Space space;
  Space::Vertex_handle last;
  for (auto index = static_cast<std::uint32_t>(points.size()); index-- > 0;) {
    last = space.insert({points[index].x, points[index].y, points[index].z}, last);
    last->info() = index;
  }
  std::uint32_t count = 0;
  for (const Space::Cell_handle cell : space.all_cell_handles()) {
    cell->info() = space.is_infinite(cell) ? none : count++;
  }
  std::vector<Tetrahedron> tetrahedra(count);
  for (const Space::Cell_handle cell : space.finite_cell_handles()) {
    Tetrahedron& made = tetrahedra[cell->info()];
    for (int i = 0; i < 4; ++i) {
      made.corners[i] = cell->vertex(i)->info();
      made.neighbours[i] = cell->neighbor(i)->info();
    }
    const auto center = space.dual(cell);
    made.center = {center.x(), center.y(), center.z()};
  }
  return tetrahedra;
}

} // namespace kakera::fracture
