#pragma once

#include "bake/baker.hpp"
#include "document/edits.hpp"
#include "document/scene_file.hpp"
#include "document/templates.hpp"

namespace kakera {

using Changes = std::initializer_list<std::pair<std::string_view, std::string>>;

/// A scene of the gallery, changed as by --set.
inline document::Scene scene_of(std::string_view name, Changes changes = {}) {
  document::Scene scene = document::open_template(name);
  for (const auto& [parameter, value] : changes) {
    document::set_by_name(scene, parameter, value);
  }
  return scene;
}

/// Throws Error when the scene has any.
inline bake::Baked baked(const document::Scene& scene) {
  importer::Library library;
  bake::Baked result = bake::Baker(library).bake(scene);
  document::require_no_errors(result.problems, "scene");
  return result;
}

} // namespace kakera
