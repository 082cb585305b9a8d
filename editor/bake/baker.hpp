#pragma once

#include "document/scene_file.hpp"
#include "stage/show.hpp"

namespace kakera::bake {

struct Request {
  std::filesystem::path folder; ///< Where the preset will lie, for the paths in its preview block.
  bool allow_draft = false;     ///< Take a quick simulation, unless the full one is at hand.
};

struct Baked {
  std::string bytes;                       ///< The .kfx.json.
  std::shared_ptr<const stage::Show> show; ///< Those bytes, loaded. Null when errors keep them from loading.
  /// With pointers into the scene. An asset that cannot be read is an error, but the rest still plays.
  std::vector<Diagnostic> problems;
  std::map<std::string, std::vector<std::string>> diagnoses; ///< For each actor that was cut, in the designer's words.
  bool draft = false;                                        ///< Baking without allow_draft would improve on it.
};

/// Turns scenes into presets. It keeps recent fractures and simulations by their inputs, so that a change of look
/// or timing repeats neither. One thread at a time.
class Baker {
public:
  explicit Baker(importer::Library& library);
  ~Baker();

  /// Throws only Cancelled.
  Baked bake(const document::Scene& scene, const Request& request = {}, const Task& task = {});

  /// How many times it has had to cut a mesh or simulate.
  std::size_t slow_steps() const;

private:
  struct Caches;
  std::unique_ptr<Caches> caches_;
};

/// What is wrong with a scene's assets and with all that it names, without baking it.
std::vector<Diagnostic> check(const document::Scene& scene, importer::Library& library);

/// A preset's file as it is, with the stage and the assets that it names. Throws only Cancelled.
Baked open_preset(const document::Opened& opened, const std::filesystem::path& path, importer::Library& library);

/// The points of the crack pattern of the screen_shatter effect at `effect`, for the designer to edit as "points".
Points crack_points(const stage::Show& show, const document::Address& effect);

} // namespace kakera::bake
