#pragma once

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

private:
  struct Caches;
  std::unique_ptr<Caches> caches_;
};

/// The points of the crack pattern of the screen_shatter effect at `effect`, for the designer to edit as "points".
Points crack_points(const stage::Show& show, const document::Address& effect);

} // namespace kakera::bake
