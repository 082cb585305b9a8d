#include "authoring/limits.hpp"
#include "authoring/meshes.hpp"
#include "fracture/solids/mending.hpp"
#include "platform/error.hpp"
#include "platform/parallel.hpp"

#include <algorithm>
#include <bit>
#include <list>
#include <ranges>

namespace kakera::fracture {
namespace {

/// It tells whether a section is inner, and its material.
using SectionKind = std::pair<bool, std::uint32_t>;

/// Moves apart, by the least that a float can, points that only rounding or chance put in one spot. Welding equal
/// positions then gives back the closed surface that was built.
void separate_coincident_points(const Group& group, float step) {
  std::size_t count = 0;
  for (const Island* island : group) {
    count += island->positions.size();
  }
  std::vector<const vec3*> table(std::bit_ceil(2 * count));
  const auto slot_of = [&table](vec3 position) -> const vec3*& {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(position);
    std::size_t slot =
        (bits[0] * 0x9E3779B97F4A7C15U + bits[1] * 0xC2B2AE3D27D4EB4FU + bits[2] * 0x165667B19E3779F9U) >> 32U;
    const std::size_t mask = table.size() - 1;
    while (table[slot & mask] != nullptr && *table[slot & mask] != position) {
      ++slot;
    }
    return table[slot & mask];
  };
  for (Island* island : group) {
    for (vec3& position : island->positions) {
      position += vec3(0);
      for (int axis = 0; slot_of(position) != nullptr; axis = (axis + 1) % 3) {
        position[axis] = std::max(std::nextafter(position[axis], INFINITY), position[axis] + step);
      }
      slot_of(position) = &position;
    }
  }
}

Island unbroken_part(const Mesh& mesh, std::uint32_t part) {
  Island island;
  std::unordered_map<std::uint32_t, std::uint32_t> taken;
  for (const Section& section : mesh.sections) {
    for (std::uint32_t i = section.indices.first; i < section.indices.first + section.indices.count; i += 3) {
      if (mesh.vertices[mesh.indices[i]].piece != part) {
        continue;
      }
      Island::Facet& facet = island.facets.emplace_back(Island::Facet{{}, section.material, false});
      for (std::size_t k = 0; k < 3; ++k) {
        const auto [entry, added] = taken.try_emplace(mesh.indices[i + k], island.vertices.size());
        if (added) {
          island.vertices.emplace_back(mesh.vertices[entry->first]).piece = entry->second;
          island.positions.push_back(to_glm(mesh.vertices[entry->first].position));
        }
        facet.vertices[k] = entry->second;
      }
    }
  }
  return island;
}

/// Calls `visit` for each run of facets that belong to one section, with that section's kind.
template <class Visit>
void visit_runs(const Island& island, const Visit& visit) {
  const auto kind_of = [](const Island::Facet& facet) { return SectionKind(facet.inner, facet.material); };
  for (auto first = island.facets.begin(); first != island.facets.end();) {
    const auto end =
        std::find_if(first, island.facets.end(), [&](const auto& facet) { return kind_of(facet) != kind_of(*first); });
    visit(kind_of(*first), std::span(first, end));
    first = end;
  }
}

Mesh build_mesh(const std::vector<Group>& groups) {
  std::map<SectionKind, std::uint32_t> places;
  std::size_t vertices = 0;
  for (const Island* island : std::views::join(groups)) {
    vertices += island->vertices.size();
    visit_runs(*island, [&](SectionKind kind, auto facets) { places[kind] += 3 * facets.size(); });
  }
  if (groups.size() > limits::shards || vertices > limits::vertices) {
    throw Error(
        "That would make more than 50,000 shards or 4,000,000 vertices. Ask for fewer shards, or simplify the model.");
  }
  Mesh mesh;
  // Each section's count gives way to the place of its next index.
  std::uint32_t indices = 0;
  for (auto& [kind, place] : places) {
    mesh.sections.push_back({{indices, place}, kind.second, kind.first});
    indices += std::exchange(place, indices);
  }
  mesh.indices.resize(indices);
  mesh.vertices.reserve(vertices);
  for (std::uint32_t shard = 0; shard < groups.size(); ++shard) {
    for (const Island* island : groups[shard]) {
      const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
      for (const Vertex& vertex : island->vertices) {
        mesh.vertices.push_back(
            {plain(island->positions[vertex.piece]), vertex.normal, vertex.uv, vertex.color, shard});
      }
      visit_runs(*island, [&](SectionKind kind, auto facets) {
        auto index = mesh.indices.begin() + places[kind];
        places[kind] += 3 * facets.size();
        for (const Island::Facet& facet : facets) {
          index = std::ranges::transform(facet.vertices, index, [first](std::uint32_t own) { return first + own; }).out;
        }
      });
    }
  }
  return mesh;
}

Shard measure(const Group& group) {
  // This mesh has each position once, so that the hull has fewer points to choose from.
  Mesh mesh;
  for (const Island* island : group) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.resize(first + island->positions.size());
    std::ranges::transform(island->positions, mesh.vertices.begin() + first,
                           [](vec3 position) { return Vertex{plain(position)}; });
    mesh.indices.resize(mesh.indices.size() + 3 * island->facets.size());
    auto index = mesh.indices.end() - 3 * std::ssize(island->facets);
    for (const Island::Facet& facet : island->facets) {
      for (const std::uint32_t vertex : facet.vertices) {
        *index++ = first + island->vertices[vertex].piece;
      }
    }
  }
  Shard shard = std::move(weigh_shards(mesh, 1)[0]);
  if (const std::vector<vec3> points = hull_points_of(group); !points.empty()) {
    shard.hull.resize(points.size());
    std::ranges::transform(points, shard.hull.begin(), [&](vec3 at) { return plain(at - to_glm(shard.center)); });
  }
  trim_hull(shard);
  return shard;
}

} // namespace

Shards assemble(std::vector<Group> groups, const Mesh& mesh, const Settings& settings, const Task& task, int threads) {
  float reach = 0;
  for (const Group& group : groups) {
    for (const Island* island : group) {
      reach = std::max(reach, longest(glm::abs(island->positions[0])));
    }
  }
  in_parallel(groups.size(), threads, task, [&](std::size_t i) {
    mend_cuts(groups[i]);
    separate_coincident_points(groups[i], reach * 2e-8F);
  });

  const std::size_t loose = groups.size();
  std::list<Island> fixed;
  for (const std::uint32_t part : settings.unbroken_parts) {
    if (Island island = unbroken_part(mesh, part); !island.facets.empty()) {
      groups.push_back({&fixed.emplace_back(std::move(island))});
    }
  }
  Shards shards{.shards = std::vector<Shard>(groups.size())};
  // One thread lays out the mesh while the others begin to measure.
  in_parallel(1 + groups.size(), threads, task, [&](std::size_t job) {
    if (job == 0) {
      shards.mesh = build_mesh(groups);
    } else {
      shards.shards[job - 1] = measure(groups[job - 1]);
    }
  });
  for (std::size_t shard = loose; shard < groups.size(); ++shard) {
    shards.shards[shard].fixed = true;
  }
  return shards;
}

} // namespace kakera::fracture
