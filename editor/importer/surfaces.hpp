#pragma once

#include "core/passage.hpp"
#include "importer/model.hpp"

#include <map>

struct aiMaterial;
struct aiScene;

namespace kakera::importer {

/// Turns Assimp's materials into a model's surfaces, finding their pictures.
class SurfaceReader {
public:
  /// `folders` are searched for textures, the model's own first.
  SurfaceReader(const aiScene& scene, Model& model, std::vector<std::filesystem::path> folders);

  /// The surface for one of the scene's materials. Those that no triangle uses are never made.
  std::uint32_t surface_for(unsigned material);

private:
  int image_for(const std::string& written, const std::string& surface);
  Surface read(const aiMaterial& source);

  const aiScene& scene_;
  Model& model_;
  std::vector<std::filesystem::path> folders_;
  std::map<unsigned, std::uint32_t> surfaces_;
  std::map<std::string, int> images_;
};

/// glTF and FBX hold linear colours, where the other formats hold what an artist picked.
bool has_linear_colors(const Model& model);

/// `name`, or `otherwise` if it is empty, with a number added if it is taken.
std::string unique_name(std::string name, const std::string& otherwise, const std::vector<std::string>& taken);

} // namespace kakera::importer
