#include "fracture/rough/warp.hpp"

#include "authoring/random.hpp"

#include <algorithm>
#include <ranges>

namespace kakera::fracture {
namespace {

using document::Relief;

/// A direction takes two channels.
enum ShearChannel : std::uint8_t { Axis = 0, Across = 2, ShiftX = 4, ShiftY = 5 };
/// These are added to the seed, so that the noise does not repeat the values of the cells.
enum Stream : std::uint8_t { NoiseStream = 2, ShearStream = 3 };

/// Each octave has bumps half as wide as the last. These are their heights over their widths, at a roughness of 1.
std::array<double, 4> steepness_of(Relief relief) {
  switch (relief) {
  case Relief::Grainy:
    return {0.18, 0.3, 0.5, 0.5};
  case Relief::Fibrous:
    return {0.08, 0.1, 0.12, 0.12};
  case Relief::Conchoidal:
    return {0.36, 0.14, 0, 0};
  default:
    return {0.3, 0.42, 0.48, 0.42};
  }
}

} // namespace

ReliefScale relief_scale(const PreparedMesh& prepared, const Cells& cells, double triangles) {
  // Large cells have most of the inner area, so they count for more.
  double areas = 0;
  double volumes = 0;
  for (std::uint32_t cell = 0; cell < cells.count; ++cell) {
    double nearest = 1;
    for (const std::uint32_t other : cells.neighbours[cell]) {
      nearest = std::min(nearest, glm::distance(cells.seeds[cell], cells.seeds[other]));
    }
    areas += nearest * nearest;
    volumes += nearest * nearest * nearest;
  }
  const double cell = volumes / areas;

  // Walls gain triangles by their area, and cracks by their length. The factors were found by counting.
  // The outermost cells have no wall on their outer side, which counts when there are few.
  const double walled = 1 - 0.9 / std::sqrt(cells.count);
  double by_area = 0;
  std::vector<double> part_areas;
  for (const Part& part : prepared.parts) {
    by_area += part.solid ? 9.2 * walled * cells.volume_in_cell_space(part.volume) / cell : 0;
    part_areas.push_back(cells.area_in_cell_space(prepared, part));
  }
  double spacing = cell / 20;
  for (int pass = 0; pass < 3; ++pass) {
    double by_length = 0;
    for (std::size_t i = 0; i < part_areas.size(); ++i) {
      const Part& part = prepared.parts[i];
      // A crack needs fewer new points across faces that are small already, and each costs a shell twice as much.
      const double face_width = std::sqrt(part_areas[i] / static_cast<double>(part.faces.size()));
      const double coarseness = std::clamp(0.7 * face_width / spacing, 0.6, 1.0);
      by_length += (part.solid ? 6 : 10) * walled * coarseness * part_areas[i] / cell;
    }
    spacing = (by_length + std::sqrt(by_length * by_length + 4 * triangles * by_area)) / (2 * triangles);
  }
  return {cell, std::max(spacing, cell / 20)};
}

Warp::Warp(const Settings& settings, const ReliefScale& scale, dvec3 grain) : spacing_(scale.spacing) {
  for (int row = 0; row < period; ++row) {
    for (int column = 0; column < period; ++column) {
      noise_[row][column] = Random(settings.seed + NoiseStream, row).either_way(column);
    }
  }
  const auto random = [&] { return Random(settings.seed + ShearStream, shears_.size()); };
  const auto add = [&](dvec3 along, dvec3 across, double width, double height) {
    shears_.push_back({along, across, glm::cross(along, across), width, height * settings.cut.roughness,
                       glm::dvec2(random().unit(ShiftX), random().unit(ShiftY)) * double{period}});
  };
  const auto any_across = [&](dvec3 axis) {
    return glm::normalize(glm::cross(axis, dvec3(random().direction(Across))));
  };
  // Bumps narrower than this would fall between the points.
  const double finest = 1.2 * scale.spacing;
  double width = 0.8 * scale.cell;
  for (const double steepness : steepness_of(settings.cut.relief)) {
    if (steepness > 0 && (shears_.empty() || width > 0.7 * finest)) {
      const dvec3 x = glm::normalize(dvec3(random().direction(Axis)));
      const dvec3 y = any_across(x);
      const dvec3 z = glm::cross(x, y);
      for (const auto& [along, across] : {std::pair(x, y), std::pair(y, z), std::pair(z, x)}) {
        add(along, across, std::max(width, finest), steepness * width);
      }
    }
    width /= 2;
  }
  if (settings.cut.relief == Relief::Fibrous) {
    // Fibres pull out to different lengths, which leaves a jagged end.
    add(grain, any_across(grain), 0.7 * finest, std::min(2.4 * finest, 0.4 * scale.cell));
  }
}

Warp Warp::suited_to(const PreparedMesh& prepared, const Part& part, const Cells& cells) const {
  Warp suited = *this;
  if (!part.solid) {
    return suited;
  }
  std::vector<double> facing(shears_.size());
  for (const std::uint32_t face : part.faces) {
    const dvec3 cross = cells.cross_in_cell_space(prepared.cross(prepared.faces[face]));
    for (std::size_t i = 0; i < shears_.size(); ++i) {
      facing[i] += std::abs(glm::dot(cross, shears_[i].along)) / 4;
    }
  }
  for (std::size_t i = 0; i < shears_.size(); ++i) {
    Shear& shear = suited.shears_[i];
    const double thickness = cells.volume_in_cell_space(part.volume) / facing[i];
    // A straight edge misses the warped one by about the height times the square of its length over the width.
    shear.height = std::min(shear.height, 0.14 * thickness * std::pow(shear.width / spacing_, 2));
  }
  return suited;
}

Warp Warp::weakened(double factor) const {
  Warp weaker = *this;
  for (Shear& shear : weaker.shears_) {
    shear.height *= factor;
  }
  return weaker;
}

inline dvec3 Warp::offset(const Shear& shear, dvec3 point) const {
  const glm::dvec2 at =
      glm::dvec2(glm::dot(point, shear.across), glm::dot(point, shear.up)) / shear.width + shear.shift;
  const glm::dvec2 corner = glm::floor(at);
  const glm::dvec2 within = at - corner;
  const glm::dvec2 blend = within * within * (3.0 - 2.0 * within);
  const auto column = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.x));
  const auto row = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.y));
  const auto along_row = [&](const std::array<float, period>& values) {
    return glm::mix(double{values[column % period]}, double{values[(column + 1) % period]}, blend.x);
  };
  return shear.along *
         (shear.height * glm::mix(along_row(noise_[row % period]), along_row(noise_[(row + 1) % period]), blend.y));
}

dvec3 Warp::apply(dvec3 point) const {
  apply_to_all({&point, 1});
  return point;
}

void Warp::apply_to_all(std::span<dvec3> points) const {
  // The finest noise comes first, so that the broader does not squeeze it between the points.
  for (const Shear& shear : shears_ | std::views::reverse) {
    for (dvec3& point : points) {
      point += offset(shear, point);
    }
  }
}

dvec3 Warp::undo(dvec3 point) const {
  for (const Shear& shear : shears_) {
    point -= offset(shear, point);
  }
  return point;
}

} // namespace kakera::fracture
