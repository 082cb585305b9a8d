#pragma once

#include "workspace/workspace.hpp"

namespace kakera::workspace {

/// Where sound files were dropped.
struct SoundPlace {
  document::Address address; ///< An actor, one of its effects, or anything else for the main effect's actor.
  std::string event;         ///< When it is empty, the sound plays once, at `time`.
  double time = 0;           ///< On the timeline.
};

/// Adds one sound that has each file as a take, as one undo step. A sound at the address gets them as more takes.
void add_sounds(Workspace& workspace, const SoundPlace& place, const std::vector<std::filesystem::path>& files);

} // namespace kakera::workspace
