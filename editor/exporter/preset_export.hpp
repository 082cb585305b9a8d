#pragma once

#include "bake/baker.hpp"

namespace kakera::exporter {

/// Bakes in full and writes the preset, with its pictures beside it. Returns the warnings.
/// Throws Error, naming `source` for faults in the scene, or Cancelled; files that were there are then left whole.
std::vector<Diagnostic> export_preset(const document::Scene& scene, const std::filesystem::path& source,
                                      const std::filesystem::path& path, bake::Baker& baker, const Task& task = {});

} // namespace kakera::exporter
