#pragma once

#include "simulate/triangles.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>

namespace kakera::simulate {

/// A shard has a contact with an obstacle that is this near.
inline constexpr float contact_reach = 0.04F;

/// The floor and the props. Bullet's own tests lose a small shard against a large face, and may push it out on the
/// far side of a thin one. These keep a shard on the side where its centre is.
class Obstacles {
public:
  Obstacles(const World& world, const Space& space);

  bool has_props() const { return !boxes_.empty() || !props_.empty(); }
  /// Adds the hull's contacts to `contacts`.
  void find_contacts(const Hull& hull, const btTransform& place, std::vector<Contact>& contacts) const;
  /// Returns how much of the move the hull can make, from 0 to 1, before it would pass through a prop.
  float free_fraction(const Hull& hull, const btTransform& from, const btTransform& to) const;
  /// Tells whether no obstacle comes within `reach` of `center`, nor near enough to that sphere for a contact.
  bool is_clear(const btVector3& center, float reach) const;
  /// Returns when a point in free fall reaches the floor, or infinity.
  float seconds_to_floor(const btVector3& point, const btVector3& velocity, const btVector3& gravity) const;

private:
  struct Face;

  struct Box {
    glm::dvec3 center;
    glm::dmat3 axes;
    glm::dvec3 half;
  };

  struct Prop {
    std::unique_ptr<btTriangleMesh> triangles;
    std::unique_ptr<btBvhTriangleMeshShape> tree;
  };

  /// Returns the props' faces that may lie within `reach` of `center`, each turned towards it.
  std::vector<Face> faces_near(const btVector3& center, float reach) const;
  static void add_faces(const Box& box, glm::dvec3 center, double reach, std::vector<Face>& faces);

  std::optional<std::pair<btVector3, btVector3>> floor_; ///< It is a point and a normal.
  std::vector<Box> boxes_;
  std::vector<Prop> props_;
};

} // namespace kakera::simulate
