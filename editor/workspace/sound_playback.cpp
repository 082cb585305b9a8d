#include "workspace/sound_playback.hpp"

#include "audio/mix.hpp"

namespace kakera::workspace {
namespace {

/// A device reports its position in steps, so a smaller gap may be none. Closing a gap can be heard as a click.
constexpr double tolerated_drift = 0.06;
/// A mix takes 23 MB a minute.
constexpr double longest_mix = 300;

} // namespace

SoundPlayback::SoundPlayback(Workspace& workspace, OpenSpeaker open, QObject* parent)
    : QObject(parent), workspace_(workspace), open_(std::move(open)) {
  connect(&workspace, &Workspace::baked_changed, this, &SoundPlayback::mix);
  connect(&workspace, &Workspace::scene_replaced, this, [this] {
    mixer_.cancel();
    take({});
  });
  connect(&workspace.playback(), &Playback::changed, this, &SoundPlayback::follow_playhead);
  connect(&workspace.playback(), &Playback::time_changed, this, &SoundPlayback::follow_playhead);
  connect(&mixer_, &Job::failed, &workspace, &Workspace::failed);
}

void SoundPlayback::set_muted(bool muted) {
  muted_ = muted;
  follow_playhead();
}

std::optional<double> SoundPlayback::position() const { return speaker_ ? speaker_->position() : std::nullopt; }

void SoundPlayback::mix() {
  const auto playable = workspace_.baked().playable;
  if (!playable || playable->sounds.empty() || (!speaker_ && !open_)) {
    mixer_.cancel();
    return take({});
  }
  mixer_.start({}, [this, playable](const Task& task) -> Job::Finish {
    stage::Player player(playable);
    auto samples = audio::mix(player, std::min(player.duration(), longest_mix), task);
    return [this, samples = std::make_shared<std::vector<float>>(std::move(samples))] { take(*samples); };
  });
}

void SoundPlayback::take(const std::vector<float>& samples) {
  if (!samples.empty() && open_) {
    speaker_ = std::exchange(open_, nullptr)();
    if (!speaker_) {
      emit no_device();
    }
  }
  if (speaker_) {
    speaker_->set_track(samples);
    follow_playhead();
  }
}

void SoundPlayback::follow_playhead() {
  if (!speaker_) {
    return;
  }
  const Playback& playback = workspace_.playback();
  if (muted_ || !playback.playing()) {
    return speaker_->stop();
  }
  const auto sounding = speaker_->position();
  if (!sounding || std::abs(*sounding - playback.time()) > tolerated_drift || speed_ != playback.speed()) {
    speed_ = playback.speed();
    speaker_->play(playback.time(), speed_);
  }
}

} // namespace kakera::workspace
