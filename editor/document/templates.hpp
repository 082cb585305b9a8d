#pragma once

#include "document/scene.hpp"

namespace kakera::document {

/// The scenes in a folder, such as gallery_folder(), in order of name. A template's name is its file's stem.
std::vector<std::filesystem::path> templates_in(const std::filesystem::path& folder);

/// A scene of the gallery. Throws Error, with the names that there are.
Scene open_template(std::string_view name);

} // namespace kakera::document
