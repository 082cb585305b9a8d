#include "fracture/solids/cutter.hpp"

#include "fracture/rough/rough_cut.hpp"
#include "fracture/solids/inner_faces.hpp"
#include "fracture/solids/seeds.hpp"
#include "platform/parallel.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

/// Offsets each of the part's points to the inner side of its wall.
void offset_inward(const PreparedMesh& prepared, const Part& part, double thickness, bool chosen,
                   std::vector<vec3>& inward) {
  // A wall that nobody chose is kept thin on a small part, or it would come out at the far side.
  const dvec3 sides = part.high - part.low;
  const double middle_side =
      sides.x + sides.y + sides.z - std::max({sides.x, sides.y, sides.z}) - std::min({sides.x, sides.y, sides.z});
  const double wall = chosen ? thickness : std::clamp(0.08 * middle_side, 0.02 * thickness, thickness);
  std::unordered_map<std::uint32_t, dvec3> sums;
  for (const std::uint32_t index : part.faces) {
    const Face& face = prepared.faces[index];
    const dvec3 cross = prepared.cross(face);
    const double area = glm::length(cross);
    for (std::size_t i = 0; i < 3; ++i) {
      const double cosine = glm::dot(prepared.corner(face, (i + 1) % 3) - prepared.corner(face, i),
                                     prepared.corner(face, (i + 2) % 3) - prepared.corner(face, i));
      sums.try_emplace(face.points[i], 0).first->second +=
          area > 0 ? cross * (std::atan2(area, cosine) / area) : dvec3(0);
    }
  }
  for (const auto& [point, sum] : sums) {
    inward[point] = direction_or(sum, y_axis) * static_cast<float>(-wall);
  }
}

class Cutter {
public:
  Cutter(PreparedMesh& prepared, const Settings& settings, const CutContext& context)
      : prepared_(prepared), settings_(settings), context_(context), grain_(grain_of(prepared, settings)),
        cells_(prepared, scatter_seeds(prepared, settings, context.thickness), cell_space(prepared, settings),
               settings.seed) {
    geometry_.inward.reserve(2 * prepared.points.size());
    geometry_.inward.resize(prepared.points.size());
    geometry_.points.reserve(2 * prepared.points.size());
    geometry_.points.resize(prepared.points.size());
    std::ranges::transform(prepared.points, geometry_.points.begin(),
                           [&](dvec3 point) { return cells_.to_cell_space(point); });
    point_cells_ = cells_.cells_at(geometry_.points, context.task, context.threads);
  }

  Cut run() {
    geometry_.vertices = std::move(context_.vertices);
    if (settings_.cut.roughness <= 0 || !cut_within_detail()) {
      cut_all(nullptr);
    }
    context_.vertices = std::move(geometry_.vertices);
    return std::move(cut_);
  }

private:
  /// The spacing is only an estimate, so it grows until the triangles are within their bound. Returns false if they
  /// never are.
  bool cut_within_detail() {
    const double bound = settings_.cut.detail;
    scale_ = relief_scale(prepared_, cells_, bound);
    for (int tries = 0; tries < 5; ++tries) {
      const Warp warp(settings_, scale_, grain_);
      cut_all(&warp);
      if (!too_detailed_) {
        return true;
      }
      scale_.spacing *= 1.12 * std::pow(std::max(added_ / bound, 1.0), 0.8);
    }
    return false;
  }

  /// Counts the points that a flat cut would add to the part's surface.
  double flat_crack_points(const Part& part) {
    const auto [entry, added] = flat_crack_points_.try_emplace(&part);
    if (added) {
      entry->second = static_cast<double>(
          count_crack_points(prepared_, part, cells_, geometry_.points, point_cells_, context_.task, context_.threads));
    }
    return entry->second;
  }

  void cut_all(const Warp* warp) {
    cut_ = {.cells = cells_.count};
    added_ = 0;
    too_detailed_ = false;
    for (Part& part : prepared_.parts) {
      context_.task.report("Cutting shards", static_cast<double>(&part - prepared_.parts.data()) /
                                                 static_cast<double>(prepared_.parts.size()));
      if (!cut(part, warp)) {
        // A shell always closes.
        part.solid = false;
        cut(part, warp);
      }
    }
  }

  /// Returns false when a solid's pieces would not close.
  bool cut(const Part& part, const Warp* warp) {
    if (!part.solid) {
      offset_inward(prepared_, part, context_.thickness, settings_.cut.thickness > 0, geometry_.inward);
    }
    if (warp == nullptr) {
      return cut_flat(part);
    }
    // Where a warp makes a thin solid cross itself, a weaker one may not. The last is taken even if it does, since the
    // solid then most likely crossed itself all along.
    const Warp suited = warp->suited_to(prepared_, part, cells_);
    return cut_rough(part, suited, false) || cut_rough(part, suited.weakened(0.6), false) ||
           cut_rough(part, suited.weakened(0.3), true) || cut_flat(part);
  }

  bool cut_flat(const Part& part) {
    Outlines outlines;
    const CutSurface surface =
        clip_surface(prepared_, part, cells_, point_cells_, geometry_, outlines, context_.task, context_.threads);
    std::vector<Cap> caps;
    cut_.self_intersecting +=
        part.solid && !make_caps(cells_, outlines, geometry_, caps, context_.task, context_.threads) ? 1 : 0;
    return add_islands({prepared_.faces, surface, caps, cells_.count}, part.solid, geometry_, prepared_.points, false);
  }

  bool cut_rough(const Part& part, const Warp& warp, bool may_cross) {
    RoughPart rough{cells_, warp, scale_.spacing, part.solid};
    std::vector<std::uint32_t> points;
    PreparedMesh own = prepared_.only(part, points);
    rough.positions = std::move(own.points);
    rough.sources = std::move(own.faces);
    for (const std::uint32_t point : points) {
      rough.geometry.inward.push_back(geometry_.inward[point]);
    }
    rough.thickness = 2 * cells_.volume_in_cell_space(part.volume) / cells_.area_in_cell_space(prepared_, part);
    rough.geometry.vertices = std::move(geometry_.vertices);
    subdivide(rough, context_.task);
    cut_surface(rough, context_.task, context_.threads);
    const bool crosses = part.solid && !add_rough_walls(rough, context_.task, context_.threads);
    // A crack's point adds a triangle to both pieces, and then one to each side of a wall or three to each of a shell.
    const double added = (static_cast<double>(rough.crack_points) - flat_crack_points(part)) * (part.solid ? 4 : 8) +
                         static_cast<double>(rough.wall_triangles);
    // Once a cut has too many triangles, the rest of it is only counted.
    too_detailed_ = too_detailed_ || ((may_cross || !crosses) && added_ + added > settings_.cut.detail);
    const bool done = (may_cross || !crosses) &&
                      (too_detailed_ || add_islands({rough.fine.faces, rough.surface, rough.caps, cells_.count},
                                                    part.solid, rough.geometry, rough.positions, true));
    geometry_.vertices = std::move(rough.geometry.vertices);
    if (done) {
      added_ += added;
      cut_.self_intersecting += crosses ? 1 : 0;
    }
    return done;
  }

  void finish(Island& island, bool rough) const {
    if (rough) {
      smooth_walls(island);
      flatten_hull(island);
    }
    if (settings_.cut.occlusion > 0) {
      bake_occlusion(island, settings_.cut.occlusion);
    }
    if (rough) {
      weld_vertices(island);
    }
  }

  bool add_islands(const Pieces& pieces, bool solid, CutGeometry& geometry, std::span<const dvec3> placed, bool rough) {
    // One vertex serves a whole side of a wall, since its points get their UVs from where they lie.
    const auto first_cap_vertex = static_cast<std::uint32_t>(geometry.vertices.size());
    for (const Cap& cap : pieces.caps()) {
      const vec3 normal = cells_.wall_normal(cap.wall.first, cap.wall.second);
      geometry.vertices.insert(geometry.vertices.end(), {{.normal = plain(normal)}, {.normal = plain(-normal)}});
    }
    const auto listed = pieces.cells();
    std::vector<std::optional<std::vector<Island>>> made(listed.size());
    const bool has_fibres = settings_.cut.roughness > 0 && settings_.cut.relief == document::Relief::Fibrous;
    const IslandContext context{cells_,
                                geometry,
                                placed,
                                settings_,
                                context_.uv_density,
                                has_fibres ? std::optional<vec3>(grain_) : std::nullopt};
    in_parallel(listed.size(), listed.size() < 16 ? 1 : context_.threads, context_.task, [&](std::size_t i) {
      made[i] = make_islands(pieces.faces_in(listed[i], first_cap_vertex), solid, context);
      for (Island& island : made[i] ? std::span(*made[i]) : std::span<Island>()) {
        finish(island, rough);
      }
    });
    if (!std::ranges::all_of(made, [](const auto& each) { return each.has_value(); })) {
      return false;
    }
    for (std::size_t i = 0; i < made.size(); ++i) {
      for (Island& island : *made[i]) {
        cut_.islands.emplace_back(std::move(island)).cell = listed[i];
      }
    }
    return true;
  }

  PreparedMesh& prepared_;
  const Settings& settings_;
  const CutContext& context_;
  dvec3 grain_;
  Cells cells_;
  CutGeometry geometry_;
  std::vector<std::uint32_t> point_cells_;
  std::map<const Part*, double> flat_crack_points_;
  ReliefScale scale_;
  Cut cut_;
  double added_ = 0; ///< Roughness has added this many triangles.
  bool too_detailed_ = false;
};

} // namespace

Cut cut_parts(PreparedMesh& prepared, const Settings& settings, const CutContext& context) {
  return Cutter(prepared, settings, context).run();
}

} // namespace kakera::fracture
