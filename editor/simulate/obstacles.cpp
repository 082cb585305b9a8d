#include "simulate/obstacles.hpp"

#include <algorithm>

namespace kakera::simulate {
namespace {

// A prop may be a million times the size of a shard, which is too much for floats.
using glm::dvec3;

/// Corners keep this far off an obstacle, so that even a flat shard's centre is clearly on one side.
constexpr float skin = 0.005F;
/// No move brings a centre nearer to a face than this.
constexpr double centre_clearance = 1e-3;
/// A move that would take a corner deeper than `deepest_corner` ends with it at `stopped_corner`.
constexpr double deepest_corner = 0.25;
constexpr double stopped_corner = 0.03;

dvec3 widened(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// Returns the part of a convex polygon that lies within a cube about the origin.
std::vector<dvec3> clipped(std::vector<dvec3> polygon, double half_side) {
  std::vector<dvec3> kept;
  for (int side = 0; side < 6; ++side) {
    const auto outside = [&](dvec3 point) { return (side < 3 ? point[side] : -point[side - 3]) - half_side; };
    kept.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const dvec3 from = polygon[i];
      const dvec3 to = polygon[(i + 1) % polygon.size()];
      if (outside(from) <= 0) {
        kept.push_back(from);
      }
      if ((outside(from) <= 0) != (outside(to) <= 0)) {
        kept.push_back(glm::mix(from, to, outside(from) / (outside(from) - outside(to))));
      }
    }
    polygon.swap(kept);
  }
  return polygon;
}

} // namespace

/// A triangle or a rectangle, whose corners run anticlockwise about its normal.
struct Obstacles::Face {
  std::array<dvec3, 4> corners;
  std::size_t count;
  dvec3 normal;

  double height_of(dvec3 point) const { return glm::dot(point - corners[0], normal); }

  /// Tells whether the point lies over the face. Neighbours overlap a little, so that nothing slips between them.
  bool covers(dvec3 point) const {
    for (std::size_t i = 0; i < count; ++i) {
      const dvec3 edge = corners[(i + 1) % count] - corners[i];
      const double inside = glm::dot(glm::cross(edge, point - corners[i]), normal);
      if (inside < 0 && inside * inside > 1e-6 * glm::dot(edge, edge)) {
        return false;
      }
    }
    return true;
  }

  /// Tells whether the line from a point in front to one behind passes through the face. For any other two points,
  /// it tells whether the second lies over it.
  bool meets(dvec3 from, dvec3 to) const {
    const double start = height_of(from);
    const double end = height_of(to);
    return covers(start >= 0 && end < 0 ? glm::mix(from, to, start / (start - end)) : to);
  }

  /// Finds where an edge of the face meets the hull between its corners.
  std::optional<Contact> edge_contact(const Hull& hull, const btTransform& place) const {
    std::vector<dvec3> polygon(count);
    std::transform(corners.begin(), corners.begin() + count, polygon.begin(),
                   [&](dvec3 corner) { return corner - widened(place.getOrigin()); });
    std::vector<btVector3> points;
    for (const dvec3 point : clipped(std::move(polygon), hull.radius + 2 * contact_reach)) {
      points.push_back(to_bullet(point));
    }
    if (points.empty()) {
      return std::nullopt;
    }
    auto contact = contact_between({hull.core, btTransform(place.getBasis())},
                                   {Convex(points), btTransform::getIdentity()}, to_bullet(normal));
    // A contact that pushes the centre towards the face would take the shard through it.
    if (!contact || contact->distance > contact_reach ||
        contact->normal.dot(contact->point) > contact->distance + margin) {
      return std::nullopt;
    }
    contact->point += place.getOrigin();
    contact->on_edge = true;
    return contact;
  }
};

Obstacles::Obstacles(const World& world, const Space& space) {
  if (world.floor) {
    floor_ = {space.placed({world.floor->point}).getOrigin(),
              to_bullet(direction_or(to_glm(world.floor->normal), y_axis))};
  }
  const double scale = space.scale;
  for (const auto& [pose] : world.boxes) {
    boxes_.push_back({(dvec3(to_glm(pose.position)) - dvec3(space.origin)) * scale,
                      glm::mat3_cast(glm::normalize(glm::dquat(to_glm(pose.rotation)))),
                      glm::abs(dvec3(to_glm(pose.scale))) * (scale / 2)});
  }
  for (const MeshObstacle& prop : world.meshes) {
    auto triangles = triangles_of(
        *prop.mesh, [](const Vertex& /*any*/) { return true; },
        [&](vec3 point) { return (to_glm(prop.pose)(point) - space.origin) * space.scale; });
    if (triangles->getNumTriangles() > 0) {
      auto tree = std::make_unique<btBvhTriangleMeshShape>(triangles.get(), false);
      props_.push_back({std::move(triangles), std::move(tree)});
    }
  }
}

void Obstacles::add_faces(const Box& box, dvec3 center, double reach, std::vector<Face>& faces) {
  const dvec3 local = (center - box.center) * box.axes;
  const dvec3 outside = glm::abs(local) - box.half;
  const double farthest = std::max({outside.x, outside.y, outside.z});
  for (int axis = 0; axis < 3 && farthest < reach; ++axis) {
    // A centre inside the box leaves by the nearest face.
    if (outside[axis] >= std::min(farthest, 0.0)) {
      const double side = local[axis] < 0 ? -1 : 1;
      const dvec3 middle = box.center + box.axes[axis] * (box.half[axis] * side);
      const dvec3 u = box.axes[(axis + 1) % 3] * (box.half[(axis + 1) % 3] * side);
      const dvec3 v = box.axes[(axis + 2) % 3] * box.half[(axis + 2) % 3];
      faces.push_back({{middle - u - v, middle + u - v, middle + u + v, middle - u + v}, 4, box.axes[axis] * side});
    }
  }
}

std::vector<Obstacles::Face> Obstacles::faces_near(const btVector3& center, float reach) const {
  std::vector<Face> faces;
  for (const Box& box : boxes_) {
    add_faces(box, widened(center), reach, faces);
  }
  const auto add_triangle = [&](std::span<const btVector3, 3> corners) {
    const dvec3 a = widened(corners[0]);
    const dvec3 b = widened(corners[1]);
    const dvec3 c = widened(corners[2]);
    const dvec3 area = glm::cross(b - a, c - a);
    if (const double length = glm::length(area); length > 0) {
      const bool in_front = glm::dot(widened(center) - a, area) >= 0;
      faces.push_back(in_front ? Face{{a, b, c}, 3, area / length} : Face{{a, c, b}, 3, -area / length});
    }
  };
  const btVector3 half(reach, reach, reach);
  for (const Prop& prop : props_) {
    visit_triangles(*prop.tree, center - half, center + half, add_triangle);
  }
  return faces;
}

bool Obstacles::is_clear(const btVector3& center, float reach) const {
  reach += skin + contact_reach;
  return (!floor_ || (center - floor_->first).dot(floor_->second) >= reach) && faces_near(center, reach).empty();
}

float Obstacles::seconds_to_floor(const btVector3& point, const btVector3& velocity, const btVector3& gravity) const {
  const float pull = floor_ ? -gravity.dot(floor_->second) : 0;
  if (pull <= 0) {
    return INFINITY;
  }
  const float height = std::max((point - floor_->first).dot(floor_->second), 0.0F);
  const float rise = velocity.dot(floor_->second);
  return (rise + std::sqrt(rise * rise + 2 * pull * height)) / pull;
}

void Obstacles::find_contacts(const Hull& hull, const btTransform& place, std::vector<Contact>& contacts) const {
  const float reach = hull.radius + skin + contact_reach;
  if (floor_ && (place.getOrigin() - floor_->first).dot(floor_->second) < reach) {
    const btVector3 up = floor_->second * place.getBasis();
    const float height = (place.getOrigin() - floor_->first).dot(floor_->second) - skin;
    for (const btVector3& corner : hull.corners) {
      if (const float distance = height + corner.dot(up); distance < contact_reach) {
        contacts.push_back({place(corner), floor_->second, distance});
      }
    }
  }
  for (const Face& face : faces_near(place.getOrigin(), reach)) {
    float lowest = contact_reach;
    bool misses = false;
    for (const btVector3& corner : hull.corners) {
      const btVector3 point = place(corner);
      const float distance = static_cast<float>(face.height_of(widened(point))) - skin;
      if (distance < contact_reach) {
        const bool meets = face.meets(widened(place.getOrigin()), widened(point));
        if (meets) {
          contacts.push_back({point, to_bullet(face.normal), distance});
        }
        misses = distance < lowest ? !meets : misses;
        lowest = std::min(lowest, distance);
      }
    }
    // While the lowest corner stands on the face, no edge of the face can reach the hull.
    if (const auto contact = misses ? face.edge_contact(hull, place) : std::nullopt) {
      contacts.push_back(*contact);
    }
  }
}

float Obstacles::free_fraction(const Hull& hull, const btTransform& from, const btTransform& to) const {
  double fraction = 1;
  for (const Face& face : faces_near(from.getOrigin(), hull.radius + from.getOrigin().distance(to.getOrigin()))) {
    const auto limit = [&](const btVector3& point, double lowest, double stop) {
      const dvec3 start = widened(from(point));
      const dvec3 end = widened(to(point));
      const double above = face.height_of(start);
      if (const double after = face.height_of(end); above >= 0 && after < std::min(lowest, above)) {
        if (face.meets(start, end)) {
          fraction = std::min(fraction, std::max(above - stop, 0.0) / (above - after));
        }
      }
    };
    limit({0, 0, 0}, centre_clearance, skin);
    for (const btVector3& corner : hull.corners) {
      limit(corner, -deepest_corner, -stopped_corner);
    }
  }
  return static_cast<float>(fraction);
}

} // namespace kakera::simulate
