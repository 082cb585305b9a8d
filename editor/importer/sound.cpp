#include "importer/sound.hpp"

#include "importer/image.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

#include <sndfile.hh>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <sstream>

namespace kakera::importer {
namespace {

constexpr int longest_seconds = 300;

/// Lets libsndfile read and write a std::stringstream.
SF_VIRTUAL_IO stream_io() {
  static constexpr auto buffer = [](void* stream) { return static_cast<std::stringstream*>(stream)->rdbuf(); };
  return {[](void* stream) -> sf_count_t { return std::ssize(buffer(stream)->view()); },
          [](sf_count_t offset, int whence, void* stream) -> sf_count_t {
            const sf_count_t here = buffer(stream)->pubseekoff(0, std::ios::cur, std::ios::in);
            const sf_count_t size = std::ssize(buffer(stream)->view());
            const sf_count_t from = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? here : size);
            return buffer(stream)->pubseekpos(std::clamp<sf_count_t>(from + offset, 0, size));
          },
          [](void* to, sf_count_t count, void* stream) -> sf_count_t {
            return buffer(stream)->sgetn(static_cast<char*>(to), count);
          },
          [](const void* from, sf_count_t count, void* stream) -> sf_count_t {
            const sf_count_t written = buffer(stream)->sputn(static_cast<const char*>(from), count);
            buffer(stream)->pubseekpos(buffer(stream)->pubseekoff(0, std::ios::cur, std::ios::out));
            return written;
          },
          [](void* stream) -> sf_count_t { return buffer(stream)->pubseekoff(0, std::ios::cur, std::ios::in); }};
}

/// Keeps one or two channels as they are, and mixes more into one. It reads to the real end, since a header may lie.
std::vector<float> read_samples(SndfileHandle& file, const std::filesystem::path& path) {
  const int channels = file.channels();
  const std::size_t most = std::size_t{longest_seconds} * std::min(file.samplerate(), 192000) * (channels == 2 ? 2 : 1);
  std::vector<float> samples;
  std::vector<float> block(std::size_t{4096} * channels);
  while (const sf_count_t frames = file.readf(block.data(), 4096)) {
    const int group = channels == 2 ? 1 : channels;
    for (auto first = block.begin(); first != block.begin() + frames * channels; first += group) {
      const float mean = std::accumulate(first, first + group, 0.0F) / static_cast<float>(group);
      samples.push_back(std::isfinite(mean) ? mean : 0);
    }
    if (samples.size() > most) {
      throw Error(path.string() + ": The sound is too long. It may last at most five minutes.");
    }
  }
  return samples;
}

} // namespace

bool is_sound_file(const std::filesystem::path& path) {
  constexpr std::array endings{".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aif", ".aiff"};
  return std::ranges::find(endings, ending_of(path)) != endings.end();
}

Sound read_sound(const std::filesystem::path& path) {
  std::stringstream stream(read_file(path));
  SF_VIRTUAL_IO io = stream_io();
  SndfileHandle file(io, &stream);
  if (file.error() != 0) {
    throw Error(path.string() + (stream.view().empty() ? ": The file is empty."
                                                       : ": It is damaged, or is not a WAV, Ogg, FLAC or MP3 sound."));
  }
  const std::vector<float> samples = read_samples(file, path);
  if (samples.empty()) {
    throw Error(path.string() + ": It holds no sound, or is cut short. Save it again.");
  }
  Sound sound{.name = path.stem().string(), .rate = file.samplerate()};
  const int channels = file.channels() == 2 ? 2 : 1;
  for (const float sample : samples) {
    sound.samples.insert(sound.samples.end(), 2 / channels, sample);
  }
  const int codec = file.channels() <= 2 ? file.format() & SF_FORMAT_SUBMASK : 0;
  const bool is_mp3 = codec == SF_FORMAT_MPEG_LAYER_III && (file.format() & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
  sound.ending = codec == SF_FORMAT_VORBIS ? ".ogg" : (is_mp3 ? ".mp3" : ".wav");
  sound.bytes = sound.ending == ".wav" ? encode_wav(samples, channels, sound.rate) : stream.str();
  sound.hash = hash_of(sound.bytes);
  return sound;
}

std::string encode_wav(std::span<const float> samples, int channels, int rate) {
  std::stringstream stream;
  SF_VIRTUAL_IO io = stream_io();
  {
    SndfileHandle file(io, &stream, SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_PCM_16, channels, rate);
    file.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
    file.write(samples.data(), std::ssize(samples));
  }
  return stream.str();
}

} // namespace kakera::importer
