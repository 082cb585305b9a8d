#pragma once

#include "fracture/solids/prepared_mesh.hpp"

// Painted spots move cells from coarse places to fine ones. The number of cells stays as it was asked for.
namespace kakera::fracture {

using PatternSeeds = std::function<std::vector<dvec3>(const Settings& settings)>;
/// Returns about that many points in the material, evenly spread and in the order of the faces.
using SampleMaterial = std::function<std::vector<dvec3>(std::size_t count)>;

/// Returns the pattern's seeds, with more where the model is painted fine and fewer where it is painted coarse.
std::vector<dvec3> painted_seeds(const Settings& settings, const PatternSeeds& pattern, const SampleMaterial& sample);

/// Returns the part's area, in which each place counts by how densely its paint has it cut.
double painted_area(const PreparedMesh& prepared, const Part& part, const Settings& settings);

} // namespace kakera::fracture
