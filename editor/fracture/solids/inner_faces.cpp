#include "fracture/solids/inner_faces.hpp"

#include "authoring/color.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

/// Densities are matched for an inner texture of this many pixels a side.
constexpr double inner_texture_pixels = 512;

vec3 position_of(const Island& island, std::uint32_t vertex) { return island.positions[island.vertices[vertex].piece]; }

/// Returns the facet's normal times twice its area.
dvec3 cross_of(const Island& island, const Island::Facet& facet) {
  const dvec3 first = position_of(island, facet.vertices[0]);
  return glm::cross(dvec3(position_of(island, facet.vertices[1])) - first,
                    dvec3(position_of(island, facet.vertices[2])) - first);
}

constexpr std::size_t lanes = 4;
using Lanes = std::array<float, lanes>;

/// With each coordinate in a row of its own, the compiler works on four points at once.
struct FourPoints {
  Lanes x, y, z;
};

/// Takes evenly spread items, and no more than `count`. The last is repeated to fill its four.
std::vector<FourPoints> some_of(const std::vector<vec3>& all, std::size_t count) {
  count = std::min(count, all.size());
  std::vector<FourPoints> some((count + lanes - 1) / lanes);
  for (std::size_t i = 0; i < lanes * some.size(); ++i) {
    const vec3 point = all[std::min(i, count - 1) * all.size() / count];
    some[i / lanes].x[i % lanes] = point.x;
    some[i / lanes].y[i % lanes] = point.y;
    some[i / lanes].z[i % lanes] = point.z;
  }
  return some;
}

/// Holds, for each of four directions around a vertex, the sine of the angle up to the highest point seen that way.
class Horizon {
public:
  Horizon(vec3 position, vec3 normal)
      : position_(position), normal_(normal), across_(direction_or(glm::cross(y_axis, normal), x_axis)),
        up_(glm::cross(normal, across_)) {}

  /// Returns the square of the distance to the nearest of the points.
  float see(const FourPoints& points) {
    Lanes distances;
    Lanes sines;
    std::array<std::int32_t, lanes> directions{};
    for (std::size_t i = 0; i < lanes; ++i) {
      const float x = points.x[i] - position_.x;
      const float y = points.y[i] - position_.y;
      const float z = points.z[i] - position_.z;
      const auto along = [&](const vec3& axis) { return x * axis.x + y * axis.y + z * axis.z; };
      distances[i] = x * x + y * y + z * z;
      sines[i] = along(normal_) * std::abs(along(normal_)) / (distances[i] + std::numeric_limits<float>::min());
      directions[i] = static_cast<int>(along(across_) > 0) + 2 * static_cast<int>(along(up_) > 0);
    }
    for (std::size_t i = 0; i < lanes; ++i) {
      squared_sines_[directions[i]] = std::max(sines[i], squared_sines_[directions[i]]);
    }
    return std::min(std::min(distances[0], distances[1]), std::min(distances[2], distances[3]));
  }

  float hidden() const {
    float sum = 0;
    for (const float squared : squared_sines_) {
      sum += std::sqrt(std::min(squared, 1.0F));
    }
    return sum / 4;
  }

private:
  vec3 position_, normal_, across_, up_;
  std::array<float, 4> squared_sines_{};
};

bool look_alike(const Vertex& a, const Vertex& b) {
  return a.color == b.color && glm::distance(to_glm(a.normal), to_glm(b.normal)) < 1e-4F &&
         glm::distance(to_glm(a.uv), to_glm(b.uv)) < 1e-5F;
}

} // namespace

double inner_uv_density(const Mesh& mesh, const Settings& settings, double model_size) {
  if (settings.cut.inner_repeats > 0) {
    return settings.cut.inner_repeats / model_size;
  }
  // Each textured triangle has its pixels to a unit of length, and its area.
  std::vector<std::pair<double, double>> densities;
  double total = 0;
  for (const Section& section : mesh.sections) {
    const double pixels =
        section.material < settings.texture_pixels.size() ? settings.texture_pixels[section.material] : 0;
    for (std::uint32_t i = 0; i < section.indices.count && pixels > 0; i += 3) {
      const auto corner = [&](std::uint32_t k) { return mesh.vertices[mesh.indices[section.indices.first + i + k]]; };
      const dvec3 origin = to_glm(corner(0).position);
      const double area = glm::length(
          glm::cross(dvec3(to_glm(corner(1).position)) - origin, dvec3(to_glm(corner(2).position)) - origin));
      const double uv_area = std::abs(glm::determinant(
          glm::dmat2(to_glm(corner(1).uv) - to_glm(corner(0).uv), to_glm(corner(2).uv) - to_glm(corner(0).uv))));
      if (std::isfinite(uv_area / area)) {
        densities.emplace_back(std::sqrt(pixels * uv_area / area), area);
        total += area;
      }
    }
  }
  std::ranges::sort(densities);
  double passed = 0;
  const auto median =
      std::ranges::find_if(densities, [&](const auto& each) { return (passed += each.second) >= total / 2; });
  const double repeats = median == densities.end() ? 0 : median->first / inner_texture_pixels * model_size;
  // A texture that is spread thinner than this is a palette of colours, whose density means nothing.
  return (repeats < 0.5 ? 2 : std::min(repeats, 32.0)) / model_size;
}

void smooth_walls(Island& island) {
  std::vector<dvec3> sums(island.vertices.size(), dvec3(0));
  for (const Island::Facet& facet : island.facets) {
    if (facet.wall != none) {
      const dvec3 cross = cross_of(island, facet);
      for (const std::uint32_t vertex : facet.vertices) {
        sums[vertex] += cross;
      }
    }
  }
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
    if (glm::length(sums[vertex]) > 0) {
      island.vertices[vertex].normal = plain(vec3(glm::normalize(sums[vertex])));
    }
  }
}

void flatten_hull(Island& island) {
  std::map<std::uint32_t, std::vector<const Island::Facet*>> walls;
  for (const Island::Facet& facet : island.facets) {
    if (facet.wall != none) {
      walls[facet.wall].push_back(&facet);
    }
  }
  island.hull_points = island.positions;
  for (const auto& [wall, facets] : walls) {
    dvec3 cross(0);
    dvec3 moment(0);
    double area = 0;
    for (const Island::Facet* facet : facets) {
      const dvec3 own = cross_of(island, *facet);
      cross += own;
      for (const std::uint32_t vertex : facet->vertices) {
        moment += dvec3(position_of(island, vertex)) * glm::length(own);
        area += glm::length(own);
      }
    }
    if (glm::length(cross) == 0) {
      continue;
    }
    const vec3 normal = glm::normalize(cross);
    const vec3 middle = moment / area;
    float bump = 0;
    float radius = 0;
    for (const Island::Facet* facet : facets) {
      for (const std::uint32_t vertex : facet->vertices) {
        bump = std::max(bump, glm::dot(position_of(island, vertex) - middle, normal));
        radius = std::max(radius, glm::distance(position_of(island, vertex), middle));
      }
    }
    // A small wall's plane says little about the rest of the island, so only the points near the wall move.
    for (vec3& point : island.hull_points) {
      if (const float height = glm::dot(point - middle, normal);
          height > 0 && glm::distance(point, middle) < 1.2F * radius) {
        point -= normal * std::min(height, bump);
      }
    }
  }
}

void bake_occlusion(Island& island, float strength) {
  constexpr std::size_t samples = 40;
  std::vector<std::optional<Horizon>> horizons(island.vertices.size());
  std::vector<bool> is_outer(island.positions.size());
  for (const Island::Facet& facet : island.facets) {
    for (const std::uint32_t vertex : facet.vertices) {
      if (facet.material != cut_material) {
        is_outer[island.vertices[vertex].piece] = true;
        continue;
      }
      auto& horizon = horizons[vertex];
      if (!horizon) {
        horizon.emplace(position_of(island, vertex), to_glm(island.vertices[vertex].normal));
      }
      const vec3 a = position_of(island, facet.vertices[0]);
      const vec3 b = position_of(island, facet.vertices[1]);
      const vec3 c = position_of(island, facet.vertices[2]);
      horizon->see({{a.x, b.x, c.x, c.x}, {a.y, b.y, c.y, c.y}, {a.z, b.z, c.z, c.z}});
    }
  }
  std::vector<vec3> inner;
  std::vector<vec3> cracks;
  for (std::uint32_t vertex = 0; vertex < horizons.size(); ++vertex) {
    if (horizons[vertex]) {
      (is_outer[island.vertices[vertex].piece] ? cracks : inner).push_back(position_of(island, vertex));
    }
  }
  const std::vector<FourPoints> some_inner = some_of(inner, samples);
  const std::vector<FourPoints> some_cracks = some_of(cracks, samples);
  const auto width = static_cast<float>(std::cbrt(std::abs(island.volume)));
  for (std::uint32_t vertex = 0; vertex < horizons.size(); ++vertex) {
    auto& horizon = horizons[vertex];
    if (!horizon) {
      continue;
    }
    for (const FourPoints& points : some_inner) {
      horizon->see(points);
    }
    float to_crack = INFINITY;
    for (const FourPoints& points : some_cracks) {
      to_crack = std::min(to_crack, horizon->see(points));
    }
    const float depth = is_outer[island.vertices[vertex].piece] ? 0 : std::min(width, std::sqrt(to_crack));
    const float open = saturate(1 - 1.5F * horizon->hidden()) * (depth > 0 ? 1 - 0.35F * depth / width : 1);
    const std::uint8_t grey = to_byte(to_srgb(1 - strength * (1 - open)));
    island.vertices[vertex].color = {grey, grey, grey, 255};
  }
}

void weld_vertices(Island& island) {
  std::vector<Vertex> kept;
  std::vector<std::uint32_t> last_at(island.positions.size(), none);
  std::vector<std::uint32_t> earlier;
  std::vector<std::uint32_t> numbers;
  for (const Vertex& vertex : island.vertices) {
    std::uint32_t known = last_at[vertex.piece];
    // A fan's tip may have any number of vertices, and a few too many cost less than a long search.
    for (int tries = 0; known != none && !look_alike(kept[known], vertex); ++tries) {
      known = tries < 8 ? earlier[known] : none;
    }
    if (known == none) {
      known = kept.size();
      kept.push_back(vertex);
      earlier.push_back(std::exchange(last_at[vertex.piece], known));
    }
    numbers.push_back(known);
  }
  island.vertices = std::move(kept);
  for (Island::Facet& facet : island.facets) {
    for (std::uint32_t& vertex : facet.vertices) {
      vertex = numbers[vertex];
    }
  }
}

} // namespace kakera::fracture
