#pragma once

#include "document/scene.hpp"

namespace kakera::document {

struct Pasted {
  Address address;
  std::vector<std::string> notes; ///< Each is a sentence on something that was changed to suit the scene.
};

/// Adds a node that was copied from `origin`, so that it plays here. The points, anchors and actors that it
/// needs come with it, and a cue or a parent that this scene lacks is replaced or dropped. An effect of which an actor
/// can have only one replaces the one that is there. Throws Error, and may then have changed the scene.
Pasted paste(Scene& scene, const Address& parent, Node node, const Scene& origin);

} // namespace kakera::document
