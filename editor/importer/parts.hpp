#pragma once

#include "importer/model.hpp"

namespace kakera::importer {

/// Returns the model without the triangles of the parts of those names. The other parts keep their indices.
/// Throws Error when nothing would be left.
Model without_parts(const Model& model, std::span<const std::string> names);

} // namespace kakera::importer
