#include "ui/viewport/picking.hpp"

namespace kakera::ui {
namespace {

using Triangle = std::array<vec3, 3>;

/// How far along the ray it meets the triangle, or infinity.
float distance_to(const Triangle& triangle, vec3 origin, vec3 direction) {
  const glm::dmat3 axes(triangle[1] - triangle[0], triangle[2] - triangle[0], -direction);
  const glm::dvec3 found = glm::inverse(axes) * glm::dvec3(origin - triangle[0]);
  return found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z >= 0 ? static_cast<float>(found.z)
                                                                                : INFINITY;
}

template <class Visit>
void each_triangle(const stage::FramePacket& packet, const Draw& draw, const Visit& visit) {
  if (draw.mesh != nullptr) {
    const auto corner = [&](std::uint32_t i) {
      const std::uint32_t index = draw.mesh->indices[i];
      const Vertex& vertex = index < draw.vertices.size() ? draw.vertices[index] : draw.mesh->vertices[index];
      return moved(to_glm(draw.poses[vertex.piece]), to_glm(vertex.position));
    };
    for (const auto [first, count] : draw.ranges) {
      for (std::uint32_t i = first; i < first + count; i += 3) {
        visit(Triangle{corner(i), corner(i + 1), corner(i + 2)});
      }
    }
  } else if (const auto& model = packet.models[draw.actor]) {
    const auto vertices = importer::posed(*model, draw.clip, draw.clip_times[0]);
    // A crowd would take too long, and its first few find the actor as well.
    for (const Affine& pose : draw.poses.first(std::min<std::size_t>(draw.poses.size(), 16))) {
      const auto corner = [&](std::size_t i) {
        return moved(to_glm(pose), to_glm(vertices[model->mesh.indices[i]].position));
      };
      for (std::size_t i = 0; i < model->mesh.indices.size(); i += 3) {
        visit(Triangle{corner(i), corner(i + 1), corner(i + 2)});
      }
    }
  }
}

float distance_to_prop(const stage::Prop& prop, const Ray& ray) {
  const mat4x3 pose = to_glm(prop.pose).matrix();
  if (prop.model) {
    const auto hit = surface_hit(prop.model->mesh.vertices, prop.model->mesh.indices, pose, ray);
    return hit ? glm::distance(*hit, ray.origin) : INFINITY;
  }
  const mat3 back = glm::inverse(mat3(pose));
  const vec3 near = (-0.5F - back * (ray.origin - pose[3])) / (back * ray.direction);
  const vec3 far = (0.5F - back * (ray.origin - pose[3])) / (back * ray.direction);
  const float enter = longest(glm::min(near, far));
  return enter > 0 && enter <= -longest(-glm::max(near, far)) ? enter : INFINITY;
}

} // namespace

std::optional<vec3> surface_hit(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                                const mat4x3& pose, const Ray& ray) {
  float nearest = INFINITY;
  const auto corner = [&](std::size_t i) { return moved(pose, to_glm(vertices[indices[i]].position)); };
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    nearest = std::min(nearest, distance_to({corner(i), corner(i + 1), corner(i + 2)}, ray.origin, ray.direction));
  }
  return nearest < INFINITY ? std::optional(ray.origin + ray.direction * nearest) : std::nullopt;
}

std::optional<document::Address> pick(const bake::PlayableScene& playable, const stage::FramePacket& packet,
                                      vec2 pixel) {
  const Lens lens(packet.view);
  const Ray ray = lens.ray(pixel);
  std::optional<document::Address> picked;
  float nearest = INFINITY;
  const auto consider = [&](float distance, const document::Address& address) {
    if (distance < nearest) {
      nearest = distance;
      picked = address;
    }
  };
  const document::Address stage = document::stage_address(playable.scene);
  const std::size_t first_prop = document::find(playable.scene, stage)->children.size() - packet.scenery.props.size();
  for (std::size_t prop = 0; prop < packet.scenery.props.size(); ++prop) {
    consider(distance_to_prop(packet.scenery.props[prop], ray), {stage[0], first_prop + prop});
  }
  for (const Draw& draw : packet.draws) {
    const vec3 eye = draw.eye_distance > 0 ? vec3(lens.viewport / 2.0F, draw.eye_distance) : vec3(pixel, 1e4F);
    float distance = INFINITY;
    each_triangle(packet, draw, [&](const Triangle& triangle) {
      distance = std::min(distance, draw.layer == Layer::World ? distance_to(triangle, ray.origin, ray.direction)
                                                               : distance_to(triangle, eye, vec3(pixel, 0) - eye));
    });
    // The HUD's layers cover the world, and come in order.
    consider(draw.layer == Layer::World || distance == INFINITY ? distance : std::min(nearest, 0.0F) - 1, {draw.actor});
  }
  return picked;
}

std::optional<ShardHit> shard_hit(const stage::FramePacket& packet, std::uint32_t actor, const Ray& ray) {
  std::optional<ShardHit> hit;
  float nearest = INFINITY;
  for (const Draw& draw : packet.draws) {
    if (draw.actor != actor || draw.layer != Layer::World || draw.mesh == nullptr) {
      continue;
    }
    // The ray is taken into each shard's space, where distances along it stay as they are.
    std::vector<Ray> rays;
    for (const Affine& pose : draw.poses) {
      const mat4x3 matrix = to_glm(pose);
      const mat3 back = glm::inverse(mat3(matrix));
      rays.push_back({back * (ray.origin - matrix[3]), back * ray.direction});
    }
    for (const auto [first, count] : draw.ranges) {
      for (std::uint32_t i = first; i < first + count; i += 3) {
        const auto vertex = [&](std::uint32_t k) -> const Vertex& {
          return draw.mesh->vertices[draw.mesh->indices[i + k]];
        };
        const Ray& own = rays[vertex(0).piece];
        const Triangle triangle{to_glm(vertex(0).position), to_glm(vertex(1).position), to_glm(vertex(2).position)};
        if (const float distance = distance_to(triangle, own.origin, own.direction); distance < nearest) {
          nearest = distance;
          hit = {vertex(0).piece, own.origin + own.direction * distance};
        }
      }
    }
  }
  return hit;
}

std::optional<Sphere> bounds_of(const stage::FramePacket& packet, std::optional<std::uint32_t> actor) {
  vec3 low(INFINITY);
  vec3 high(-INFINITY);
  for (const Draw& draw : packet.draws) {
    if (draw.layer == Layer::World && draw.actor == actor.value_or(draw.actor)) {
      each_triangle(packet, draw, [&](const Triangle& triangle) {
        if (triangle[0] != triangle[1]) {
          low = glm::min(glm::min(low, triangle[0]), glm::min(triangle[1], triangle[2]));
          high = glm::max(glm::max(high, triangle[0]), glm::max(triangle[1], triangle[2]));
        }
      });
    }
  }
  return low.x <= high.x ? std::optional(Sphere{(low + high) / 2.0F, glm::distance(low, high) / 2}) : std::nullopt;
}

} // namespace kakera::ui
