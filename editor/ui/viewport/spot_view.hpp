#pragma once

#include "ui/viewport/spot_tool.hpp"

// What the viewport shows while the spot tool is on.
namespace kakera::ui {

/// A packet that shows only the tool's shards, each in a plain colour, so that the cut can be read even in glass.
class PlainShards {
public:
  /// `source` must outlive it.
  PlainShards(const SpotTool& tool, const stage::Player& player, const stage::FramePacket& source);
  PlainShards(const PlainShards&) = delete;
  PlainShards& operator=(const PlainShards&) = delete;

  const stage::FramePacket& packet() const { return packet_; }

private:
  std::vector<Color> tints_;
  std::vector<Draw> draws_;
  stage::FramePacket packet_;
};

/// Adds the paint, the brush and a line of advice.
void add_spot_marks(const Pane& pane, const SpotTool& tool, Overlay& overlay);

} // namespace kakera::ui
