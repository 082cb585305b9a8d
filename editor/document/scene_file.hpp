#pragma once

#include "document/scene.hpp"

namespace kakera::document {

struct Opened {
  Scene scene;
  std::vector<Diagnostic> warnings;
  std::optional<std::string> preset; ///< The file's bytes, when it was a preset and `scene` its source.
};

/// Opens a scene or a preset, whatever its name. Missing assets do not stop it.
/// Throws Error, which lists each fault with the file and the field.
Opened open_scene(const std::filesystem::path& path);
/// The same for text that stands for the file at `path`.
Opened parse_scene(std::string_view text, const std::filesystem::path& path);

/// With asset paths relative to `folder`.
std::string scene_text(const Scene& scene, const std::filesystem::path& folder);
/// The "preview" of a preset that will lie in `folder`.
std::string preview_text(const Scene& scene, const std::filesystem::path& folder);
/// Atomic. Throws Error.
void save_scene(const Scene& scene, const std::filesystem::path& path);

/// One node with all below it, for the clipboard.
std::string node_text(const Node& node);
/// Throws Error when the text is not such a node.
Node parse_node(std::string_view text);

/// "file: /pointer: message", with "warning: " before a warning's message.
std::string describe(const Diagnostic& diagnostic, const std::filesystem::path& file);
/// Throws Error with all the errors among them, if there are any.
void require_no_errors(std::span<const Diagnostic> diagnostics, const std::filesystem::path& file);

} // namespace kakera::document
