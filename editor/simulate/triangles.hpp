#pragma once

#include "simulate/hulls.hpp"

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

namespace kakera::simulate {

/// Returns the triangles of `mesh` whose first vertex `keep` accepts, with each position put through `place`.
template <class Keep, class Place>
std::unique_ptr<btTriangleMesh> triangles_of(const Mesh& mesh, const Keep& keep, const Place& place) {
  auto triangles = std::make_unique<btTriangleMesh>();
  const auto corner = [&](std::size_t i) { return to_bullet(place(to_glm(mesh.vertices[mesh.indices[i]].position))); };
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    if (keep(mesh.vertices[mesh.indices[i]])) {
      triangles->addTriangle(corner(i), corner(i + 1), corner(i + 2));
    }
  }
  return triangles;
}

/// Calls `visit` with the corners of each of the shape's triangles that may reach into a box.
template <class Visit>
void visit_triangles(const btConcaveShape& shape, const btVector3& low, const btVector3& high, const Visit& visit) {
  class Visitor : public btTriangleCallback {
  public:
    explicit Visitor(const Visit& each) : each_(each) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
      each_(std::span<const btVector3, 3>(corners, 3));
    }

  private:
    const Visit& each_;
  };
  Visitor visitor(visit);
  shape.processAllTriangles(&visitor, low, high);
}

} // namespace kakera::simulate
