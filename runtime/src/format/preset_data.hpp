#pragma once

#include "effects/assets.hpp"
#include "format/links.hpp"

namespace kakera {

struct Preset::Data {
  RootSettings settings;
  std::vector<Node> actors;
  std::vector<AnchorSettings> anchors;
  std::vector<Link> links;
  Assets assets;
};

} // namespace kakera
