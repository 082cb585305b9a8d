#pragma once

#include "importer/image.hpp"
#include "importer/import_settings.hpp"

#include <kakera/frame.hpp>

#include <memory>
#include <string_view>

namespace kakera::importer {

struct Surface {
  std::string name;  ///< Unique in the model, and never empty.
  Material material; ///< Its textures index Model::images.
  Wrap wrap = Wrap::Repeat;
};

struct Clip {
  std::string name;    ///< Unique in the model, and never empty.
  double duration = 0; ///< Seconds.
};

struct MissingTexture {
  std::string surface;
  std::string path; ///< As the model's file gives it.
};

/// Nodes, skins and keys. Only `posed` needs to see inside.
struct Rig;

/// A model in metres with Y up, with every node's transform and the import settings applied.
struct Model {
  /// The bind pose, with every instance. A vertex's piece indexes `parts`, a section's material `surfaces`.
  Mesh mesh;
  std::vector<std::string> parts; ///< The nodes that hold triangles. Unique, and never empty.
  std::vector<Surface> surfaces;
  std::vector<std::shared_ptr<const Image>> images;
  std::vector<Clip> clips;
  std::shared_ptr<const Rig> rig; ///< Null without clips.
  Vec3 low, high;                 ///< The bounds of `mesh`.
  UpAxis file_up = UpAxis::Y;     ///< What the file said, which `mesh` is already turned for.
  std::vector<std::string> warnings;
  std::vector<MissingTexture> missing_textures;
  std::vector<std::filesystem::path> files; ///< All that were read, the model's own first.
  std::uint64_t hash = 0;                   ///< Differs when the mesh or its animation does.
};

/// The mesh's vertices `seconds` into a clip, held at its ends. An unknown clip gives the bind pose.
std::vector<Vertex> posed(const Model& model, std::string_view clip, double seconds);

struct Facts {
  double surface_area = 0;
  bool closed = false; ///< Once equal positions are welded, every edge has exactly two triangles.
};
Facts facts_of(const Mesh& mesh);

} // namespace kakera::importer
