#include "fracture/solids/islands.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

class IslandMaker {
public:
  IslandMaker(std::span<const Face> faces, const IslandContext& context)
      : faces_(faces), context_(context), topology_(joined(faces)), islands_(topology_.island_count),
        fans_(std::size_t{2} * topology_.fan_count) {}

  bool closed() const { return std::ranges::find(topology_.twins, none) == topology_.twins.end(); }

  std::vector<Island> run(bool solid) {
    if (islands_.size() == 1 && solid) {
      islands_[0].facets.reserve(faces_.size());
      islands_[0].positions.reserve(topology_.fan_count);
      islands_[0].vertices.reserve(std::size_t{2} * topology_.fan_count);
    }
    made_.reserve(topology_.fan_count);
    for (std::uint32_t index = 0; index < faces_.size(); ++index) {
      island_ = &islands_[topology_.islands[index]];
      add_face(index);
      if (!solid) {
        add_wall(index);
      }
    }
    for (Island& island : islands_) {
      for (const Island::Facet& facet : island.facets) {
        const auto position = [&](std::size_t i) {
          return dvec3(island.positions[island.vertices[facet.vertices[i]].piece]) - dvec3(island.positions[0]);
        };
        island.volume += glm::dot(position(0), glm::cross(position(1), position(2))) / 6;
      }
      island.hollow = solid && island.volume < 0;
    }
    return std::move(islands_);
  }

private:
  enum class Normal { Own, Reversed, Flat };

  struct MadeVertex {
    std::uint32_t source = none;
    std::uint32_t vertex = none;
    std::uint32_t earlier = none; ///< It indexes `made_`.
  };
  struct Fan {
    std::uint32_t position = none;
    MadeVertex last_made;
  };

  static Topology joined(std::span<const Face> faces) {
    std::vector<std::uint32_t> corners = corners_of(faces);
    const std::size_t points = renumber_points(corners).size();
    return {corners, static_cast<std::uint32_t>(points)};
  }

  Fan& fan_at(std::uint32_t corner, bool behind) {
    Fan& fan = fans_[2 * topology_.fans[corner] + (behind ? 1 : 0)];
    if (fan.position == none) {
      const std::uint32_t point = faces_[corner / 3].points[corner % 3];
      const vec3 position = point < context_.placed_points.size()
                                ? context_.placed_points[point]
                                : context_.cells.to_model_space(context_.geometry.points[point]);
      fan.position = island_->positions.size();
      island_->positions.push_back(behind ? position + context_.geometry.inward[point] : position);
    }
    return fan;
  }

  /// Projects along the normal, so that the texture is never stretched and both sides of a cut match.
  Vec2 cut_uv(vec3 position, vec3 normal) const {
    normal *= glm::dot(normal, vec3(0.53F, 0.31F, 0.79F)) < 0 ? -1 : 1;
    vec3 across = direction_or(glm::cross(y_axis, normal), x_axis);
    if (const auto& grain = context_.grain) {
      across = direction_or(*grain - normal * glm::dot(*grain, normal), across);
    }
    return plain(vec2(glm::dot(position, across), glm::dot(position, glm::cross(across, normal))) *
                 static_cast<float>(context_.uv_density));
  }

  std::uint32_t add_vertex(const Fan& fan, std::uint32_t source, std::uint32_t material, vec3 normal) {
    Vertex& vertex = island_->vertices.emplace_back(source == none ? Vertex{} : context_.geometry.vertices[source]);
    vertex.piece = fan.position;
    vertex.normal = plain(normal);
    if (material == cut_material) {
      vertex.uv = cut_uv(island_->positions[fan.position], normal);
      vertex.color = {255, 255, 255, 255};
    }
    return island_->vertices.size() - 1;
  }

  /// Returns the fan's vertex for that source, which it makes if need be.
  std::uint32_t shared_vertex(Fan& fan, std::uint32_t source, std::uint32_t material, Normal normal) {
    const MadeVertex* known = &fan.last_made;
    // A fan's tip may have any number of vertices, and a few too many cost less than a long search.
    for (int tries = 0; known->source != source && known->earlier != none && tries < 8; ++tries) {
      known = &made_[known->earlier];
    }
    if (known->source == source) {
      return known->vertex;
    }
    if (fan.last_made.source != none) {
      made_.push_back(fan.last_made);
      fan.last_made.earlier = made_.size() - 1;
    }
    const vec3 own = to_glm(context_.geometry.vertices[source].normal);
    fan.last_made.source = source;
    return fan.last_made.vertex = add_vertex(fan, source, material, normal == Normal::Own ? own : -own);
  }

  void add_face(std::uint32_t index) {
    const Face& face = faces_[index];
    if (face.vertices[0] == none) {
      return add({3 * index, 3 * index + 1, 3 * index + 2}, {}, face.material, face.inner, Normal::Flat);
    }
    Island::Facet& facet = island_->facets.emplace_back();
    facet.material = face.material;
    facet.inner = face.inner;
    facet.wall = face.material == cut_material ? face.vertices[0] : none;
    for (std::uint32_t i = 0; i < 3; ++i) {
      // Most corners have the vertex that their fan was given last.
      const MadeVertex& last = fans_[std::size_t{2} * topology_.fans[3 * index + i]].last_made;
      facet.vertices[i] = last.source == face.vertices[i] ? last.vertex
                                                          : shared_vertex(fan_at(3 * index + i, false),
                                                                          face.vertices[i], face.material, Normal::Own);
    }
  }

  /// Adds a facet of a shell's wall, or one that has no vertices of its own.
  void add(const Triangle& corners, std::array<bool, 3> behind, std::uint32_t material, bool inner, Normal normal) {
    const std::array fans{&fan_at(corners[0], behind[0]), &fan_at(corners[1], behind[1]),
                          &fan_at(corners[2], behind[2])};
    const auto position = [&](std::size_t i) { return island_->positions[fans[i]->position]; };
    vec3 flat = y_axis;
    if (normal == Normal::Flat) {
      const dvec3 cross = glm::cross(dvec3(position(1) - position(0)), dvec3(position(2) - position(0)));
      flat = glm::length(cross) > 0 ? vec3(glm::normalize(cross)) : flat;
    }
    Island::Facet& facet = island_->facets.emplace_back(Island::Facet{{}, material, inner});
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t source = faces_[corners[i] / 3].vertices[corners[i] % 3];
      facet.vertices[i] = normal == Normal::Flat ? add_vertex(*fans[i], source, material, flat)
                                                 : shared_vertex(*fans[i], source, material, normal);
    }
  }

  /// Adds the face's inner side, which is shaded as its outer one is, and a rim along each of its boundary edges.
  void add_wall(std::uint32_t index) {
    const Face& face = faces_[index];
    add({3 * index, 3 * index + 2, 3 * index + 1}, {true, true, true}, face.material, true,
        face.vertices[0] == none ? Normal::Flat : Normal::Reversed);
    const bool cutout = std::ranges::count(context_.settings.cutout_materials, face.material) > 0;
    const std::uint32_t rim = cutout ? face.material : cut_material;
    for (std::uint32_t edge = 3 * index; edge < 3 * index + 3; ++edge) {
      if (topology_.twins[edge] == none) {
        add({next_of(edge), edge, edge}, {false, false, true}, rim, true, Normal::Flat);
        island_->facets.back().begins_rim = true;
        add({next_of(edge), edge, next_of(edge)}, {false, true, true}, rim, true, Normal::Flat);
      }
    }
  }

  std::span<const Face> faces_;
  const IslandContext& context_;
  Topology topology_;
  std::vector<Island> islands_;
  std::vector<Fan> fans_; ///< Each fan is followed by its counterpart on a wall's inner side.
  std::vector<MadeVertex> made_;
  Island* island_ = nullptr;
};

} // namespace

std::optional<std::vector<Island>> make_islands(std::span<const Face> faces, bool solid, const IslandContext& context) {
  IslandMaker maker(faces, context);
  return solid && !maker.closed() ? std::nullopt : std::optional(maker.run(solid));
}

std::vector<vec3> hull_points_of(const Group& group) {
  std::vector<vec3> points;
  if (std::ranges::any_of(group, [](const Island* island) { return !island->hull_points.empty(); })) {
    for (const Island* island : group) {
      const auto& own = island->hull_points.empty() ? island->positions : island->hull_points;
      points.insert(points.end(), own.begin(), own.end());
    }
  }
  return points;
}

} // namespace kakera::fracture
