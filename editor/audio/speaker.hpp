#pragma once

#include <memory>
#include <optional>
#include <span>

namespace kakera::audio {

/// Plays one mixed track on the system's audio device.
class Speaker {
public:
  /// It is null when there is no device.
  static std::unique_ptr<Speaker> open();

  struct Device;
  explicit Speaker(std::unique_ptr<Device> device);
  ~Speaker();

  /// Stops, and takes what `mix` returned.
  void set_track(std::span<const float> samples);
  /// A speed below 1 also lowers the pitch.
  void play(double from_seconds, double speed);
  void stop();
  /// The seconds into the track. It is empty while nothing plays.
  std::optional<double> position() const;

private:
  std::unique_ptr<Device> device_;
};

} // namespace kakera::audio
