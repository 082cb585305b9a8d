#include "workspace/playback.hpp"

#include <algorithm>
#include <cmath>

namespace kakera::workspace {
namespace {

/// A stall, such as a first render, should not skip what the designer wanted to see.
constexpr double longest_tick = 0.25;

} // namespace

Playback::Playback(QObject* parent) : QObject(parent) {
  ticker_.setTimerType(Qt::PreciseTimer);
  ticker_.setInterval(16);
  connect(&ticker_, &QTimer::timeout, this,
          [this] { advance(std::min(static_cast<double>(since_tick_.restart()) / 1000, longest_tick)); });
}

void Playback::seek(double time) {
  time = std::max(time, 0.0);
  if (time != time_) {
    time_ = time;
    emit time_changed(time_);
  }
}

void Playback::step(int frames) {
  set_playing(false);
  constexpr double slack = 1e-6;
  const double frame = time_ * frame_rate_;
  seek(((frames > 0 ? std::floor(frame + slack) : std::ceil(frame - slack)) + frames) / frame_rate_);
}

void Playback::set_playing(bool playing) {
  if (playing == playing_) {
    return;
  }
  playing_ = playing;
  if (playing) {
    if (time_ >= range().end) {
      seek(range().start);
    }
    since_tick_.start();
    ticker_.start();
  } else {
    ticker_.stop();
  }
  emit changed();
}

void Playback::set_loop(bool loop) {
  loop_ = loop;
  emit changed();
}

void Playback::set_loop_range(std::optional<TimeRange> range) {
  loop_range_ = range && range->end > range->start ? range : std::nullopt;
  emit changed();
}

void Playback::set_speed(double speed) {
  speed_ = std::clamp(speed, 0.01, 16.0);
  emit changed();
}

void Playback::set_frame_rate(int frames_a_second) {
  frame_rate_ = std::max(frames_a_second, 1);
  emit changed();
}

void Playback::set_duration(double duration) {
  if (duration != duration_) {
    duration_ = duration;
    emit changed();
  }
}

void Playback::advance(double seconds) {
  const auto [start, end] = range();
  if (end <= start) {
    return;
  }
  const double next = std::max(time_, start) + seconds * speed_;
  if (next < end) {
    seek(next);
  } else if (loop_) {
    seek(time_ >= end ? start : start + std::fmod(next - start, end - start));
  } else {
    seek(end);
    set_playing(false);
  }
}

} // namespace kakera::workspace
