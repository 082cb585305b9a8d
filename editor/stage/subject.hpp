#pragma once

#include "document/scene.hpp"
#include "importer/library.hpp"

// Each function throws Error or Cancelled, and then leaves the scene as it was.
namespace kakera::stage {

/// The actor that a model or a picture dropped on the scene would replace, if any. It may be of another kind, so long
/// as its effects suit the new one.
std::optional<document::Address> model_subject(const document::Scene& scene);
std::optional<document::Address> image_subject(const document::Scene& scene);

/// Gives a model actor a material and a part for each that the model has, keeping those that it had by those names.
void list_materials(Node& actor, const importer::Model& model);

/// How a scene and a model of another size are made to suit each other.
enum class Scaling {
  /// For a model of a plausible size this is RealGravity. For another, gravity is scaled with the stage, so that the
  /// model moves as the old one did.
  Automatic,
  RealGravity, ///< The stage is scaled, and speeds so that paths keep their shape. Gravity stays.
  ResizeModel, ///< The model gets the size of the old one, and nothing else changes.
};

/// What a new model did to the scene's motion.
struct MotionChange {
  std::string message; ///< It names each value, for the designer. It is empty when none changed.
  bool unreal_gravity = false;
};

/// Makes the model the scene's subject, framed as the old one was.
MotionChange use_model(document::Scene& scene, const std::filesystem::path& file, importer::Library& library,
                       const Task& task = {}, Scaling scaling = Scaling::Automatic);

/// Makes the picture the scene's subject, at the size of the old one.
void use_image(document::Scene& scene, const std::filesystem::path& file, importer::Library& library);

} // namespace kakera::stage
