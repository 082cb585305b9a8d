#include "fracture/solids/paint.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

/// A painted place has this many times the cells of a bare one.
constexpr double fine_density = 10;
constexpr double coarse_density = 0.1;

enum class Paint { None, Fine, Coarse };

bool is_bare(const Settings& settings) { return settings.fine.empty() && settings.coarse.empty(); }

Paint paint_at(dvec3 point, const Settings& settings) {
  const auto covers = [point](const glm::vec4& ball) { return glm::distance(point, dvec3(ball)) < ball.w; };
  if (std::ranges::any_of(settings.fine, covers)) {
    return Paint::Fine;
  }
  return std::ranges::any_of(settings.coarse, covers) ? Paint::Coarse : Paint::None;
}

/// A cell reaches only halfway to the next seed, so a coarse one needs room beyond its paint to fill that.
bool is_near_coarse(dvec3 point, const Settings& settings) {
  constexpr double clearing = 1.5;
  const auto clears = [point](const glm::vec4& ball) { return glm::distance(point, dvec3(ball)) < clearing * ball.w; };
  return std::ranges::any_of(settings.coarse, clears) && paint_at(point, settings) != Paint::Fine;
}

/// Keeps `count` of the points, at even steps through the list.
std::vector<dvec3> thinned(std::vector<dvec3> points, std::size_t count) {
  for (std::size_t i = 0; i < count && count < points.size(); ++i) {
    points[i] = points[(2 * i + 1) * points.size() / (2 * count)];
  }
  points.resize(std::min(count, points.size()));
  return points;
}

/// Adds `count` of the candidates to the seeds, each as far as can be from all that are there.
void add_spread(std::vector<dvec3>& seeds, std::vector<dvec3> candidates, std::size_t count) {
  // Beyond this many, comparing each with all costs too much, and clumps no longer show.
  constexpr std::size_t max_spread = 1000;
  if (seeds.size() + count > max_spread) {
    std::ranges::copy(thinned(std::move(candidates), count), std::back_inserter(seeds));
    return;
  }
  std::vector<double> room(candidates.size(), INFINITY);
  const std::size_t total = seeds.size() + std::min(count, candidates.size());
  for (std::size_t measured = 0; seeds.size() < total;) {
    for (; measured < seeds.size(); ++measured) {
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        room[i] = std::min(room[i], glm::distance(candidates[i], seeds[measured]));
      }
    }
    seeds.push_back(candidates[std::ranges::max_element(room) - room.begin()]);
  }
}

/// Returns up to `count` of the pattern's seeds, none of which lies in coarse paint or near it.
std::vector<dvec3> seeds_outside_coarse(const Settings& settings, const PatternSeeds& pattern, std::size_t count) {
  constexpr int max_tries = 3;
  Settings own = settings;
  own.cut.shards = static_cast<int>(count);
  std::vector<dvec3> seeds;
  for (int tries = 0; tries < max_tries && seeds.size() < count; ++tries) {
    seeds = pattern(own);
    std::erase_if(seeds, [&](dvec3 seed) { return is_near_coarse(seed, settings); });
    const double shortfall = static_cast<double>(count) / std::max(static_cast<double>(seeds.size()), 1.0);
    own.cut.shards = static_cast<int>(std::ceil(own.cut.shards * std::min(1.05 * shortfall, 3.0)));
  }
  // Gaps all over a radial pattern would bend its spokes, so it loses its outermost seeds instead.
  if (settings.cut.pattern == CutPattern::Radial) {
    seeds.resize(std::min(seeds.size(), count));
  }
  return thinned(std::move(seeds), count);
}

} // namespace

std::vector<dvec3> painted_seeds(const Settings& settings, const PatternSeeds& pattern, const SampleMaterial& sample) {
  if (is_bare(settings)) {
    return pattern(settings);
  }
  const auto count = static_cast<std::size_t>(settings.cut.shards);
  std::vector<dvec3> bare;
  std::vector<dvec3> fine;
  std::vector<dvec3> coarse;
  for (const dvec3 point : sample(std::clamp<std::size_t>(40 * count, 4000, 200'000))) {
    const Paint paint = paint_at(point, settings);
    (paint == Paint::None ? bare : (paint == Paint::Fine ? fine : coarse)).push_back(point);
  }
  if (fine.empty() && coarse.empty()) {
    return pattern(settings);
  }
  // The pattern's own seeds stay in fine paint, so they are one part of its density.
  const double more_fine = (fine_density - 1) * static_cast<double>(fine.size());
  const double all_coarse = coarse_density * static_cast<double>(coarse.size());
  const double total = more_fine + all_coarse + static_cast<double>(fine.size() + bare.size());
  const auto share = [&](double weight) { return static_cast<std::size_t>(count * weight / total); };
  const std::size_t of_coarse = std::min(std::max<std::size_t>(share(all_coarse), 1), coarse.size());
  const std::size_t of_fine = std::min({share(more_fine), fine.size(), count - of_coarse});

  std::vector<dvec3> seeds = seeds_outside_coarse(settings, pattern, count - of_coarse - of_fine);
  add_spread(seeds, std::move(coarse), of_coarse);
  add_spread(seeds, std::move(fine), of_fine);
  // The pattern falls short when most of its seeds crowd into coarse paint.
  std::vector<dvec3> clear = bare;
  std::erase_if(clear, [&](dvec3 point) { return is_near_coarse(point, settings); });
  add_spread(seeds, std::move(clear), count - seeds.size());
  add_spread(seeds, std::move(bare), count - seeds.size());
  return seeds;
}

double painted_area(const PreparedMesh& prepared, const Part& part, const Settings& settings) {
  if (is_bare(settings)) {
    return part.area;
  }
  // A plank has few faces, each larger than a spot, so each is sampled on a grid.
  constexpr double steps_across_model = 40;
  double area = 0;
  for (const std::uint32_t index : part.faces) {
    const Face& face = prepared.faces[index];
    const dvec3 origin = prepared.corner(face, 0);
    const dvec3 one = prepared.corner(face, 1) - origin;
    const dvec3 other = prepared.corner(face, 2) - origin;
    const int steps =
        1 + static_cast<int>(steps_across_model * std::max(glm::length(one), glm::length(other)) / prepared.size());
    const double each = glm::length(prepared.cross(face)) / (steps * (steps + 1.0));
    for (int i = 0; i < steps; ++i) {
      for (int k = 0; i + k < steps; ++k) {
        const Paint paint = paint_at(origin + (one * (i + 1.0 / 3) + other * (k + 1.0 / 3)) / (1.0 * steps), settings);
        area += each * (paint == Paint::None ? 1 : (paint == Paint::Fine ? fine_density : coarse_density));
      }
    }
  }
  return area;
}

} // namespace kakera::fracture
