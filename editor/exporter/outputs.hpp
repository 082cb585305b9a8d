#pragma once

#include "exporter/export.hpp"

namespace kakera::exporter {

/// Throws Error when the scene has errors.
bake::Baked bake_in_full(const Job& job, const document::Scene& scene);

/// Adds a warning for each thing that glTF cannot hold.
std::string glb_bytes(const Job& job, const bake::Baked& baked, std::vector<Diagnostic>& warnings);
std::string film_bytes(const Job& job, const bake::Baked& baked, std::vector<Diagnostic>& warnings);
/// Writes the sheet and its atlas.
void write_sheet(const Job& job, const bake::Baked& baked, FileTransaction& files, std::vector<Diagnostic>& warnings);
/// Writes a file for each frame, and removes the further frames of an earlier, longer sequence.
void write_sequence(const Job& job, const bake::Baked& baked, FileTransaction& files,
                    std::vector<Diagnostic>& warnings);

} // namespace kakera::exporter
