#include "audio/mix.hpp"

#include "audio/context.hpp"
#include "platform/error.hpp"

#include <algorithm>

namespace kakera::audio {

std::vector<float> mix(stage::Player& player, double seconds, const Task& task) {
  const auto& sounds = player.playable().sounds;
  auto events = sounds.empty() ? std::vector<stage::TimelineEvent>() : player.events_until(seconds);
  std::erase_if(events, [&](const auto& event) { return event.sound == no_sound || !sounds[event.sound]; });
  if (events.empty()) {
    return {};
  }
  std::ranges::stable_sort(events, {}, &stage::TimelineEvent::time);
  const auto voices = static_cast<ALCint>(std::ranges::max(events, {}, &stage::TimelineEvent::voice).voice + 1);
  const std::array<ALCint, 11> attributes{
      ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,    ALC_FLOAT_SOFT, ALC_FREQUENCY, mix_rate,
      ALC_STEREO_SOURCES,       voices,          ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
  Context context(alcLoopbackOpenDeviceSOFT(nullptr), attributes.data());
  if (!context) {
    throw Error("The sounds cannot be mixed, because OpenAL would not start.");
  }
  context.use();
  std::vector<ALuint> buffers;
  for (const auto& sound : sounds) {
    buffers.push_back(context.add_buffer());
    if (sound) {
      fill_buffer(buffers.back(), sound->samples, sound->rate);
    }
  }
  std::vector<ALuint> sources(voices);
  std::ranges::generate(sources, [&context] { return context.add_source(); });

  const auto frames = static_cast<std::size_t>(std::ceil(seconds * mix_rate));
  std::vector<float> samples(2 * frames);
  std::size_t done = 0;
  const auto render_until = [&](std::size_t frame) {
    task.check();
    alcRenderSamplesSOFT(context.device(), samples.data() + 2 * done, static_cast<ALCsizei>(frame - done));
    done = frame;
  };
  for (const stage::TimelineEvent& event : events) {
    render_until(std::min<std::size_t>(std::lround(event.time * mix_rate), frames));
    const ALuint source = sources[event.voice];
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers[event.sound]));
    alSourcef(source, AL_GAIN, event.volume);
    alSourcef(source, AL_PITCH, event.pitch);
    alSourcePlay(source);
  }
  render_until(frames);
  return samples;
}

} // namespace kakera::audio
