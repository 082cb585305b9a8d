#pragma once

#include "exporter/export.hpp"

namespace kakera::exporter {

/// Files' paths and bytes, made in full before any is written. The one that was asked for comes last.
using Outputs = std::vector<std::pair<std::filesystem::path, std::string>>;

/// Throws Error when the scene has errors.
bake::Baked bake_in_full(const Job& job, const document::Scene& scene);

/// Adds a warning for each thing that glTF cannot hold.
std::string glb_bytes(const Job& job, const bake::Baked& baked, std::vector<Diagnostic>& warnings);
Outputs sprite_files(const Job& job, const bake::Baked& baked);
std::string film_bytes(const Job& job, const bake::Baked& baked);

} // namespace kakera::exporter
