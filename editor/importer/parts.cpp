#include "importer/parts.hpp"

#include "importer/rig.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::importer {
namespace {

constexpr std::uint32_t dropped = UINT32_MAX;

/// `renumbered` gives each old vertex its new index, in the same order.
Rig with_vertices(const Rig& whole, std::span<const std::uint32_t> renumbered) {
  Rig rig = whole;
  rig.vertices.clear();
  rig.influences.clear();
  rig.first_influences = {0};
  for (std::size_t vertex = 0; vertex < renumbered.size(); ++vertex) {
    if (renumbered[vertex] != dropped) {
      rig.vertices.push_back(whole.vertices[vertex]);
      rig.influences.insert(rig.influences.end(), whole.influences.begin() + whole.first_influences[vertex],
                            whole.influences.begin() + whole.first_influences[vertex + 1]);
      rig.first_influences.push_back(rig.influences.size());
    }
  }
  for (Rig::MorphTarget& target : rig.morph_targets) {
    for (Rig::MorphDelta& delta : target.deltas) {
      delta.vertex = renumbered[delta.vertex];
    }
    std::erase_if(target.deltas, [](const Rig::MorphDelta& delta) { return delta.vertex == dropped; });
  }
  std::erase_if(rig.morph_targets, [](const Rig::MorphTarget& target) { return target.deltas.empty(); });
  return rig;
}

} // namespace

Model without_parts(const Model& model, std::span<const std::string> names) {
  Model kept = model;
  std::vector<bool> is_hidden;
  for (const std::string& part : model.parts) {
    is_hidden.push_back(std::ranges::find(names, part) != names.end());
    kept.hash = is_hidden.back() ? hash_of(part, kept.hash) : kept.hash;
  }
  Mesh& mesh = kept.mesh = {};
  std::vector<std::uint32_t> renumbered;
  for (const Vertex& vertex : model.mesh.vertices) {
    renumbered.push_back(is_hidden[vertex.piece] ? dropped : mesh.vertices.size());
    if (renumbered.back() != dropped) {
      mesh.vertices.push_back(vertex);
    }
  }
  for (Section section : model.mesh.sections) {
    const auto first = static_cast<std::uint32_t>(mesh.indices.size());
    for (const std::uint32_t index :
         std::span(model.mesh.indices).subspan(section.indices.first, section.indices.count)) {
      if (renumbered[index] != dropped) {
        mesh.indices.push_back(renumbered[index]);
      }
    }
    section.indices = {first, static_cast<std::uint32_t>(mesh.indices.size()) - first};
    if (section.indices.count > 0) {
      mesh.sections.push_back(section);
    }
  }
  if (mesh.indices.empty()) {
    throw Error("Every part of the model is hidden. Show one, or hide the actor instead.");
  }
  if (model.rig) {
    kept.rig = std::make_shared<const Rig>(with_vertices(*model.rig, renumbered));
  }
  measure_bounds(kept);
  return kept;
}

} // namespace kakera::importer
