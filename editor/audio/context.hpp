#pragma once

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <span>
#include <vector>

namespace kakera::audio {

/// An OpenAL device with its context, and the buffers and sources made in it. Call `use` on a thread before any of
/// OpenAL's functions.
class Context {
public:
  /// It takes over the device, which may be null. The attributes end in 0.
  Context(ALCdevice* device, const ALCint* attributes);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  explicit operator bool() const { return context_ != nullptr; }
  ALCdevice* device() const { return device_; }
  void use() const { alcSetThreadContext(context_); }

  ALuint add_buffer();
  /// It plays left and right as they are, with no placing in space.
  ALuint add_source();

private:
  ALCdevice* device_;
  ALCcontext* context_;
  std::vector<ALuint> buffers_, sources_;
};

/// In `samples`, left and right alternate.
void fill_buffer(ALuint buffer, std::span<const float> samples, int rate);

} // namespace kakera::audio
