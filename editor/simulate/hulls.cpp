#include "simulate/hulls.hpp"

#include "authoring/meshes.hpp"

#include <algorithm>

namespace kakera::simulate {
namespace {

std::unique_ptr<btConvexHullShape> shape_of(const Shard& shard, vec3 scale) {
  auto shape = std::make_unique<btConvexHullShape>();
  for (const Vec3 point : shard.hull) {
    const vec3 scaled = to_glm(point) * scale;
    shape->addPoint(to_bullet(scaled * std::max(1 - 2 * margin / std::max(glm::length(scaled), 1e-9F), 0.5F)), false);
  }
  shape->setMargin(margin);
  shape->recalcLocalAabb();
  return shape;
}

} // namespace

std::vector<Hull> hulls_of(const Shards& shards, std::span<const Body> bodies, std::span<const float> radii,
                           const Space& space) {
  // A rough shard's own hull leaves its bumps out, and they would show under the floor.
  std::vector<Shard> outlines(bodies.size());
  for (const Vertex& vertex : shards.mesh.vertices) {
    outlines[vertex.piece].hull.push_back(plain(to_glm(vertex.position) - to_glm(shards.shards[vertex.piece].center)));
  }
  std::vector<Hull> hulls(bodies.size());
  for (std::size_t index = 0; index < hulls.size(); ++index) {
    const Body& body = bodies[index];
    Hull& hull = hulls[index];
    hull.first_place = space.placed(body.pose);
    hull.radius = radii[index] * space.scale;
    if (body.mass <= 0 || shards.shards[index].hull.empty()) {
      continue;
    }
    const vec3 scale = to_glm(body.pose.scale) * space.scale;
    hull.shape = shape_of(shards.shards[index], scale);
    hull.core = Convex({hull.shape->getUnscaledPoints(), shards.shards[index].hull.size()});
    trim_hull(outlines[index]);
    for (const Vec3 corner : outlines[index].hull) {
      hull.corners.push_back(to_bullet(to_glm(corner) * scale));
    }
    hull.weight = body.mass;
    // The solver cannot settle a heap whose masses differ a thousandfold.
    const float side = std::clamp(hull.radius, 0.4F, 2.5F);
    hull.solver_mass = side * side;
  }
  return hulls;
}

} // namespace kakera::simulate
