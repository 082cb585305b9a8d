#pragma once

#include "ui/timeline/track_view.hpp"
#include "workspace/sound_playback.hpp"

namespace kakera::ui {

/// The transport bar over the tracks.
class Timeline : public QWidget {
public:
  explicit Timeline(Workspace& workspace);

  /// These go in the menu bar. Null stands for a separator.
  const std::vector<QAction*>& commands() const { return commands_; }
  TrackView& tracks() const { return *tracks_; }
  workspace::SoundPlayback& sound() const { return *sound_; }
  QSize sizeHint() const override { return {700, 176}; }

private:
  TrackView* tracks_;
  workspace::SoundPlayback* sound_;
  std::vector<QAction*> commands_;
};

} // namespace kakera::ui
