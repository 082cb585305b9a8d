#pragma once

// The runtime's values as the dictionaries and arrays that the add-on's scripts read.

#include "variant.hpp"

#include <kakera/instance.hpp>

namespace kakera::godot {

Variant describe(const Diagnostic& diagnostic);
Variant describe(const Preset& preset);
Variant describe(const Draw& draw);
Variant describe(const Feedback& feedback);
Variant describe(const Shard& shard, const Body& body, std::size_t index);
/// One section as vertex arrays of its own, wound as Godot winds them. "ids" holds each vertex's piece, and its index
/// in the whole mesh.
Variant describe(const Mesh& mesh, const Section& section);

} // namespace kakera::godot
