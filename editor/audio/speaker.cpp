#include "audio/speaker.hpp"

#include "audio/context.hpp"
#include "audio/mix.hpp"

namespace kakera::audio {

struct Speaker::Device {
  Context context{alcOpenDevice(nullptr), nullptr};
  ALuint buffer = 0;
  ALuint source = 0;
  double seconds = 0;
};

std::unique_ptr<Speaker> Speaker::open() {
  auto device = std::make_unique<Device>();
  if (!device->context) {
    return nullptr;
  }
  device->context.use();
  device->buffer = device->context.add_buffer();
  device->source = device->context.add_source();
  return std::make_unique<Speaker>(std::move(device));
}

Speaker::Speaker(std::unique_ptr<Device> device) : device_(std::move(device)) {}
Speaker::~Speaker() = default;

void Speaker::set_track(std::span<const float> samples) {
  stop();
  alSourcei(device_->source, AL_BUFFER, 0);
  device_->seconds = static_cast<double>(samples.size()) / 2 / mix_rate;
  if (!samples.empty()) {
    fill_buffer(device_->buffer, samples, mix_rate);
    alSourcei(device_->source, AL_BUFFER, static_cast<ALint>(device_->buffer));
  }
}

void Speaker::play(double from_seconds, double speed) {
  stop();
  if (from_seconds < device_->seconds) {
    alSourcef(device_->source, AL_PITCH, static_cast<float>(speed));
    alSourcef(device_->source, AL_SEC_OFFSET, static_cast<float>(from_seconds));
    alSourcePlay(device_->source);
  }
}

void Speaker::stop() {
  device_->context.use();
  alSourceStop(device_->source);
}

std::optional<double> Speaker::position() const {
  device_->context.use();
  ALint state = 0;
  ALfloat seconds = 0;
  alGetSourcei(device_->source, AL_SOURCE_STATE, &state);
  alGetSourcef(device_->source, AL_SEC_OFFSET, &seconds);
  return state == AL_PLAYING ? std::optional<double>(seconds) : std::nullopt;
}

} // namespace kakera::audio
