#include "fracture/solids/cells.hpp"

#include "authoring/random.hpp"
#include "platform/parallel.hpp"

#include <algorithm>
#include <set>

namespace kakera::fracture {
namespace {

/// Seeds move by this fraction of the model's size, so that no wall passes exactly through a vertex or a cell's edge.
constexpr double jitter = 1e-6;

enum CellChannel : std::uint8_t { JitterX, JitterY, JitterZ };

} // namespace

Cells::Cells(const PreparedMesh& prepared, std::span<const dvec3> centers, const glm::dmat3& space, std::uint32_t seed)
    : middle_((prepared.low + prepared.high) / 2.0), to_cell_space_(space / prepared.size()),
      to_model_space_(glm::inverse(to_cell_space_)), volume_scale_(glm::determinant(to_cell_space_)) {
  std::set<std::array<double, 3>> known;
  double reach = 1;
  const auto add = [&](dvec3 position, double slack) {
    const Random random(seed + 1, seeds.size());
    seeds.push_back(position +
                    dvec3(random.either_way(JitterX), random.either_way(JitterY), random.either_way(JitterZ)) * slack);
  };
  for (const dvec3 center : centers) {
    if (known.insert({center.x, center.y, center.z}).second) {
      add(to_cell_space(center), jitter);
      reach = std::max(reach, glm::length(seeds.back()));
    }
  }
  count = seeds.size();
  for (int corner = 0; corner < 8; ++corner) {
    add(dvec3(corner % 2 * 2 - 1, (corner & 2) - 1, corner / 4 * 2 - 1) * (3 * reach), 0.1 * reach);
  }

  tetrahedra = delaunay_tetrahedra(seeds);
  neighbours.resize(count);
  for (const Tetrahedron& tetrahedron : tetrahedra) {
    for (const std::uint32_t a : tetrahedron.corners) {
      for (const std::uint32_t b : tetrahedron.corners) {
        if (a != b && a < count && b < count && std::ranges::find(neighbours[a], b) == neighbours[a].end()) {
          neighbours[a].push_back(b);
        }
      }
    }
  }
}

std::uint32_t Cells::cell_at(dvec3 point, std::uint32_t guess) const {
  // Rounding could in theory lead round a ring of cells, so the walk is bounded.
  for (std::uint32_t step = 0; step < count; ++step) {
    const auto& around = neighbours[guess];
    const auto nearer = std::ranges::find_if(
        around, [&](std::uint32_t other) { return wall_plane(guess, other).height_of(point) > 0; });
    if (nearer == around.end()) {
      break;
    }
    guess = *nearer;
  }
  return guess;
}

std::vector<std::uint32_t> Cells::cells_at(std::span<const dvec3> points, const Task& task, int threads) const {
  constexpr std::size_t batch_points = 4096;
  std::vector<std::uint32_t> found(points.size());
  in_parallel((points.size() + batch_points - 1) / batch_points, threads, task, [&](std::size_t batch) {
    std::uint32_t last = 0;
    for (std::size_t i = batch * batch_points; i < std::min((batch + 1) * batch_points, points.size()); ++i) {
      found[i] = last = cell_at(points[i], last);
    }
  });
  return found;
}

double Cells::area_in_cell_space(const PreparedMesh& prepared, const Part& part) const {
  double area = 0;
  for (const std::uint32_t face : part.faces) {
    area += glm::length(cross_in_cell_space(prepared.cross(prepared.faces[face]))) / 2;
  }
  return area;
}

} // namespace kakera::fracture
