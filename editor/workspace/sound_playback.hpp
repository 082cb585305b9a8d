#pragma once

#include "audio/speaker.hpp"
#include "workspace/job.hpp"
#include "workspace/workspace.hpp"

namespace kakera::workspace {

/// Mixes each bake's sounds in the background, and keeps them in time with the playhead while that plays.
class SoundPlayback : public QObject {
  Q_OBJECT
public:
  using OpenSpeaker = std::function<std::unique_ptr<audio::Speaker>()>;

  /// The device is opened when there is first something to hear.
  SoundPlayback(Workspace& workspace, OpenSpeaker open, QObject* parent = nullptr);

  void set_muted(bool muted);
  bool mixing() const { return mixer_.running(); }
  /// The seconds into the timeline that are sounding. It is empty in silence.
  std::optional<double> position() const;

signals:
  /// It is sent at most once.
  void no_device();

private:
  void mix();
  void take(const std::vector<float>& samples);
  void follow_playhead();

  Workspace& workspace_;
  OpenSpeaker open_; ///< It is empty once it has been tried.
  std::unique_ptr<audio::Speaker> speaker_;
  double speed_ = 1;
  bool muted_ = false;
  Job mixer_;
};

} // namespace kakera::workspace
