#include "fracture/fracture.hpp"

#include "authoring/random.hpp"
#include "fracture/solids/cutter.hpp"
#include "fracture/solids/grouping.hpp"
#include "fracture/solids/inner_faces.hpp"
#include "fracture/solids/paint.hpp"
#include "fracture/solids/seeds.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

constexpr double default_thickness = 0.012; ///< This is a fraction of the model's size.
constexpr int max_tries = 5;

/// Gives each part cells of its own, along its own length, and a share of the shards and the detail by its area.
Cut cut_planks(PreparedMesh& prepared, const Settings& settings, const CutContext& context) {
  double area = 0;
  for (const Part& part : prepared.parts) {
    area += painted_area(prepared, part, settings);
  }
  const Task quiet{context.task.stop};
  const auto share_of = [&](double some) { return static_cast<int>(std::lround(settings.cut.shards * some / area)); };
  double passed = 0;
  Cut all;
  for (Part& part : prepared.parts) {
    const auto index = static_cast<std::uint32_t>(&part - prepared.parts.data());
    context.task.report("Cutting shards", static_cast<double>(index) / static_cast<double>(prepared.parts.size()));
    std::vector<std::uint32_t> points;
    PreparedMesh plank = prepared.only(part, points);
    plank.find_twins();
    Settings own = settings;
    own.seed = Random::seed_for(settings.seed, std::to_string(index));
    own.cut.pattern = CutPattern::Splinters;
    own.cut.grain = long_axis(plank);
    // Many equal planks would all round the same way, so a budget carries each remainder to the next.
    const double own_area = painted_area(prepared, part, settings);
    own.cut.shards =
        std::max(has_budget(settings) ? share_of(passed + own_area) - share_of(passed) : share_of(own_area), 1);
    passed += own_area;
    own.cut.detail = std::max(static_cast<int>(settings.cut.detail * own_area / area), 1);
    Cut cut = cut_parts(plank, own, {quiet, context.threads, context.thickness, context.uv_density, context.vertices});
    part.solid = plank.parts[0].solid;
    for (Island& island : cut.islands) {
      all.islands.emplace_back(std::move(island)).cell += all.cells;
    }
    all.cells += cut.cells;
    all.self_intersecting += cut.self_intersecting;
  }
  return all;
}

/// Its groups point into its islands.
struct GroupedCut {
  Cut cut;
  std::vector<Group> groups;
};

/// Some cells may miss the model, as a radial pattern's do on anything but a pane. It is then cut by more of them.
GroupedCut cut_within_budget(PreparedMesh& prepared, const Settings& settings, const CutContext& context) {
  const bool by_part = settings.cut.pattern == CutPattern::Planks && settings.seeds.empty();
  // Crumbs that are dropped are meant to be missing.
  const bool may_retry = has_budget(settings) && settings.cut.crumbs != Crumbs::Drop;
  const double wanted = settings.cut.shards;
  Settings own = settings;
  for (int tries = 1;; ++tries) {
    GroupedCut made{by_part ? cut_planks(prepared, own, context) : cut_parts(prepared, own, context)};
    made.groups = group_islands(made.cut.islands, settings, made.cut.cells, context.task);
    const auto count = static_cast<double>(made.groups.size());
    if (!may_retry || count >= 0.9 * wanted || tries == max_tries) {
      return made;
    }
    own.cut.shards = static_cast<int>(std::ceil(own.cut.shards * std::min(1.05 * wanted / count, 2.0)));
  }
}

} // namespace

Fractured break_mesh(const Mesh& mesh, const Settings& settings, const Task& task, int threads) {
  task.report("Examining the mesh", 0);
  PreparedMesh prepared(mesh, settings);
  if (prepared.parts.empty()) {
    throw Error(settings.unbroken_parts.empty() ? "There is nothing to break: no triangle of the model has any area."
                                                : "There is nothing to break: every part is left unbroken.");
  }
  for (const auto& [x, y, z] : settings.seeds) {
    if (!(glm::distance(dvec3(x, y, z), prepared.low) < 1e5 * prepared.size())) {
      throw Error("A seed lies more than 100,000 times the model's size away from it. Check the seeds' units.");
    }
  }
  const double thickness = settings.cut.thickness > 0 ? settings.cut.thickness : default_thickness * prepared.size();
  std::vector<Vertex> vertices;
  vertices.reserve(2 * mesh.vertices.size());
  vertices.assign(mesh.vertices.begin(), mesh.vertices.end());
  const CutContext context{task, threads, thickness, inner_uv_density(mesh, settings, prepared.size()), vertices};
  auto [cut, groups] = cut_within_budget(prepared, settings, context);
  vertices = std::vector<Vertex>();

  Fractured fractured;
  fractured.diagnosis = describe(prepared, settings.cut.mode, cut.self_intersecting, thickness);
  if (has_budget(settings) && 10 * std::ssize(groups) > 11 * std::ptrdiff_t{settings.cut.shards}) {
    fractured.diagnosis.emplace_back("So many of its parts touch no other that it makes more shards than asked for.");
  }
  const auto solids = std::ranges::count_if(prepared.parts, &Part::solid);
  fractured.mode = solids == 0 ? "shell" : (solids == std::ssize(prepared.parts) ? "solid" : "mixed");
  fractured.shards = assemble(std::move(groups), mesh, settings, task, threads);
  return fractured;
}

} // namespace kakera::fracture
