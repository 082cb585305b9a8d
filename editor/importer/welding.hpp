#pragma once

#include <kakera/mesh.hpp>

namespace kakera::importer {

/// Gives each corner a normal that is smooth across gentle bends and sharp across creases.
/// Returns, for each of the mesh's new vertices, the old one that it came from.
std::vector<std::uint32_t> make_normals(Mesh& mesh);

} // namespace kakera::importer
