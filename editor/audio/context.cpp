#include "audio/context.hpp"

namespace kakera::audio {

Context::Context(ALCdevice* device, const ALCint* attributes)
    : device_(device), context_(device != nullptr ? alcCreateContext(device, attributes) : nullptr) {}

Context::~Context() {
  if (context_ != nullptr) {
    use();
    alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
    alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
    alcSetThreadContext(nullptr);
    alcDestroyContext(context_);
  }
  if (device_ != nullptr) {
    alcCloseDevice(device_);
  }
}

ALuint Context::add_buffer() {
  alGenBuffers(1, &buffers_.emplace_back());
  return buffers_.back();
}

ALuint Context::add_source() {
  alGenSources(1, &sources_.emplace_back());
  alSourcei(sources_.back(), AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
  alSourcef(sources_.back(), AL_MAX_GAIN, 16);
  return sources_.back();
}

void fill_buffer(ALuint buffer, std::span<const float> samples, int rate) {
  alBufferData(buffer, AL_FORMAT_STEREO_FLOAT32, samples.data(), static_cast<ALsizei>(samples.size_bytes()), rate);
}

} // namespace kakera::audio
