#include "fracture/solids/seeds.hpp"

#include "authoring/random.hpp"
#include "fracture/solids/paint.hpp"

#include <algorithm>
#include <numeric>

namespace kakera::fracture {
namespace {

constexpr std::size_t candidates_per_seed = 12;

enum CandidateChannel : std::uint8_t { AreaOffset, TowardEdge, AlongEdge, Depth, Spacing, Focus };
enum RadialChannel : std::uint8_t { Angle, Radius };

int axis_by(dvec3 sides, bool longest_side) {
  const dvec3 v = longest_side ? sides : -sides;
  return v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2);
}

/// Samples the surface at even steps of area, and sinks each point a random depth into the material.
std::vector<dvec3> sample_surface(const PreparedMesh& prepared, std::size_t count, std::uint32_t seed,
                                  double thickness) {
  double total = 0;
  for (const Part& part : prepared.parts) {
    total += part.area;
  }
  std::vector<dvec3> points;
  double passed = 0;
  for (const Part& part : prepared.parts) {
    const double depth = part.solid ? 2 * part.volume / part.area : thickness;
    for (const std::uint32_t index : part.faces) {
      const Face& face = prepared.faces[index];
      const dvec3 cross = prepared.cross(face);
      passed += glm::length(cross) / 2;
      for (Random random(seed, points.size());
           points.size() < count && (points.size() + random.unit(AreaOffset)) * total < passed * count;
           random = Random(seed, points.size())) {
        const double along = std::sqrt(random.unit(TowardEdge));
        const dvec3 far = glm::mix(prepared.corner(face, 1), prepared.corner(face, 2), double{random.unit(AlongEdge)});
        points.push_back(glm::mix(prepared.corner(face, 0), far, along) -
                         glm::normalize(cross) * (depth * random.unit(Depth)));
      }
    }
  }
  return points;
}

/// Keeps candidates by farthest-point sampling, weighted by their spacing, so that cells do not clump. Along the line
/// from the impact, `slivers` discounts distances, which leaves the cells longer that way.
std::vector<dvec3> farthest_points(std::span<const dvec3> candidates, std::span<const double> spacing,
                                   std::size_t count, const glm::dmat3& space, dvec3 impact, double slivers) {
  std::vector<dvec3> positions(candidates.size());
  std::ranges::transform(candidates, positions.begin(), [&](dvec3 point) { return space * point; });
  std::vector<double> away(candidates.size());
  std::ranges::transform(candidates, away.begin(), [&](dvec3 point) { return glm::distance(point, impact); });
  const double discount = 1 - 1 / std::pow(1 + 4 * slivers, 2);
  std::vector<double> room(candidates.size(), INFINITY);
  std::vector<dvec3> seeds;
  for (auto best = static_cast<std::size_t>(std::ranges::min_element(spacing) - spacing.begin());
       seeds.size() < count;) {
    seeds.push_back(candidates[best]);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const dvec3 apart = positions[i] - positions[best];
      const double outward = away[i] - away[best];
      room[i] = std::min(room[i], (glm::dot(apart, apart) - discount * outward * outward) / (spacing[i] * spacing[i]));
    }
    best = std::ranges::max_element(room) - room.begin();
  }
  return seeds;
}

/// These are the places where the model is crushed. A cell's width is a power of its distance from the nearest,
/// so the sizes follow a power law.
class CrushZones {
public:
  CrushZones(std::span<const dvec3> candidates, const Settings& settings, double size) : size_(size) {
    constexpr std::uint32_t count = 4;
    const bool has_impact = settings.cut.pattern == CutPattern::Impact;
    for (std::uint32_t zone = 0; zone < count; ++zone) {
      const float place = Random(settings.seed, zone).unit(Focus);
      zones_.emplace_back(candidates[static_cast<std::size_t>((zone + double{place}) / count * candidates.size())],
                          has_impact ? 1.5 + 4 * settings.cut.focus : 1 + 0.4 * zone);
    }
    if (has_impact) {
      const dvec3 impact = to_glm(settings.impact);
      zones_[0] = {std::ranges::min(candidates, {}, [&](dvec3 point) { return glm::distance(point, impact); }), 1};
    }
  }

  double spacing_at(dvec3 point) const {
    double least = INFINITY;
    for (const auto& [center, coarseness] : zones_) {
      least = std::min(least, coarseness * (glm::distance(point, center) / size_ + 0.05));
    }
    return std::pow(least, 1.6);
  }

  /// Adds copies of some candidates, drawn in toward each zone, since an even scatter has too few there.
  void crowd(std::vector<dvec3>& candidates) const {
    for (const auto& [center, coarseness] : zones_) {
      std::vector<dvec3> near = candidates;
      const auto nearest = near.begin() + std::ssize(near) / 8;
      std::ranges::nth_element(near, nearest, {}, [&](dvec3 point) { return glm::distance(point, center); });
      std::transform(near.begin(), nearest, std::back_inserter(candidates),
                     [&](dvec3 point) { return glm::mix(center, point, 0.35); });
    }
  }

private:
  double size_;
  std::vector<std::pair<dvec3, double>> zones_;
};

std::vector<dvec3> spaced_seeds(const PreparedMesh& prepared, const Settings& settings, double thickness) {
  // Beyond this many, comparing each with all costs too much, and clumps no longer show.
  constexpr std::size_t max_spaced = 400;
  const auto count = static_cast<std::size_t>(settings.cut.shards);
  const double focus = settings.cut.pattern == CutPattern::Impact ? settings.cut.focus : 0;
  const double variety = settings.cut.size_variety;
  const dvec3 impact = to_glm(settings.impact);
  auto candidates = sample_surface(prepared, count * candidates_per_seed, settings.seed, thickness);
  const CrushZones zones(candidates, settings, prepared.size());
  if (variety > 0 && count <= max_spaced) {
    zones.crowd(candidates);
  }
  std::vector<double> spacing;
  for (std::uint32_t i = 0; i < candidates.size(); ++i) {
    const double away = glm::distance(candidates[i], impact) / prepared.size();
    spacing.push_back(std::pow(away + 0.05, 1.3 * focus * (1 - variety)) *
                      std::pow(zones.spacing_at(candidates[i]), variety) *
                      (1 + 0.9 * Random(settings.seed, i).unit(Spacing)));
  }
  // Only farthest-point sampling can make slivers, so they are worth its cost for more seeds.
  const double slivers = settings.cut.pattern == CutPattern::Impact ? settings.cut.slivers : 0;
  if (count <= max_spaced || (slivers > 0 && count <= 5 * max_spaced)) {
    return farthest_points(candidates, spacing, std::min(count, candidates.size()), cell_space(prepared, settings),
                           impact, slivers);
  }
  const double total =
      std::accumulate(spacing.begin(), spacing.end(), 0.0, [](double sum, double s) { return sum + 1 / (s * s); });
  std::vector<dvec3> seeds;
  double passed = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    passed += count / (spacing[i] * spacing[i] * total);
    if (passed > seeds.size() + 0.5) {
      seeds.push_back(candidates[i]);
    }
  }
  return seeds;
}

/// Places seeds on spokes and rings about the impact, across the model's thinnest side.
std::vector<dvec3> radial_seeds(const PreparedMesh& prepared, const Settings& settings) {
  const int thin = axis_by(prepared.high - prepared.low, false);
  const int across = (thin + 1) % 3;
  const int up = (thin + 2) % 3;
  dvec3 center = glm::clamp(dvec3(to_glm(settings.impact)), prepared.low, prepared.high);
  center[thin] = (prepared.low[thin] + prepared.high[thin]) / 2;
  // More variety gives more spokes and fewer rings, and so long daggers around a crushed middle.
  const double variety = settings.cut.size_variety;
  const int spokes = std::max(static_cast<int>(std::sqrt(settings.cut.shards * (3.5 + 4 * variety))), 1);
  const int rings = (settings.cut.shards + spokes - 1) / spokes;
  std::vector<dvec3> seeds;
  for (int i = 0; i < settings.cut.shards; ++i) {
    const Random spoke(settings.seed, i % spokes);
    const Random own(settings.seed, spokes + i);
    const double angle = 2 * pi * (i % spokes + 0.35 * spoke.either_way(Angle) + 0.03 * own.either_way(Angle)) / spokes;
    dvec3 direction(0);
    direction[across] = std::cos(angle);
    direction[up] = std::sin(angle);
    // Rings follow the outline a little, so that the outermost seeds still lie in the pane.
    const auto to_edge = [&](int axis) {
      return ((direction[axis] > 0 ? prepared.high : prepared.low)[axis] - center[axis]) / direction[axis];
    };
    const double reach =
        0.4 * std::min({std::abs(to_edge(across)), std::abs(to_edge(up)), prepared.size()}) + 0.3 * prepared.size();
    const int ring = i / spokes;
    seeds.push_back(
        center + direction * (reach * std::pow((ring + 0.6 + (0.08 + 0.04 * variety) * own.either_way(Radius)) / rings,
                                               1 + 1.5 * settings.cut.focus + variety)));
  }
  return seeds;
}

} // namespace

dvec3 long_axis(const PreparedMesh& prepared) {
  // Power iteration finds the direction that the faces' normals share least.
  glm::dmat3 along(0);
  for (const Face& face : prepared.faces) {
    const dvec3 cross = prepared.cross(face);
    if (const double area = glm::length(cross); area > 0) {
      along += glm::dmat3(area) - glm::outerProduct(cross, cross / area);
    }
  }
  for (int squaring = 0; squaring < 10; ++squaring) {
    along /= along[0][0] + along[1][1] + along[2][2];
    along = along * along;
  }
  return glm::normalize(along[axis_by({along[0][0], along[1][1], along[2][2]}, true)]);
}

dvec3 grain_of(const PreparedMesh& prepared, const Settings& settings) {
  dvec3 grain = dvec3(settings.cut.grain);
  if (glm::length(grain) == 0) {
    grain[axis_by(prepared.high - prepared.low, true)] = 1;
  }
  return glm::normalize(grain);
}

glm::dmat3 cell_space(const PreparedMesh& prepared, const Settings& settings) {
  if (settings.cut.pattern != CutPattern::Splinters || !settings.seeds.empty()) {
    return glm::dmat3(1);
  }
  const dvec3 grain = grain_of(prepared, settings);
  return glm::dmat3(1) + glm::outerProduct(grain, grain) * (1.0 / settings.cut.stretch - 1);
}

std::vector<dvec3> scatter_seeds(const PreparedMesh& prepared, const Settings& settings, double thickness) {
  std::vector<dvec3> seeds;
  seeds.reserve(settings.seeds.size());
  for (const auto& [x, y, z] : settings.seeds) {
    seeds.emplace_back(x, y, z);
  }
  if (!seeds.empty()) {
    return seeds;
  }
  const auto pattern = [&](const Settings& own) {
    return own.cut.pattern == CutPattern::Radial ? radial_seeds(prepared, own) : spaced_seeds(prepared, own, thickness);
  };
  return painted_seeds(settings, pattern,
                       [&](std::size_t count) { return sample_surface(prepared, count, settings.seed, thickness); });
}

} // namespace kakera::fracture
