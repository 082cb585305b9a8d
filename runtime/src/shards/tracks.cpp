#include "shards/tracks.hpp"

#include "shards/buckets.hpp"
#include "shards/track_format.hpp"

namespace kakera {
namespace {

namespace format = track_format;

static_assert(offsetof(Segment, steps) - offsetof(Segment, start_turn) == 32,
              "a block reads the 16 amounts as one row");

class BitReader {
public:
  explicit BitReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {
    for (int i = 0; i < 4; ++i) {
      take_byte();
    }
  }

  bool code(format::Odds odds, bool /*unused*/) {
    const std::uint32_t split = interval_.split(odds);
    const bool bit = window_ <= split;
    interval_.narrow(split, bit);
    while (interval_.byte_settled()) {
      interval_.shift();
      take_byte();
    }
    return bit;
  }

  bool overrun() const { return taken_ > bytes_.size(); }
  bool at_end() const { return taken_ == bytes_.size(); }

private:
  void take_byte() {
    window_ = window_ << 8U | (taken_ < bytes_.size() ? bytes_[taken_] : 0U);
    ++taken_;
  }

  std::span<const std::uint8_t> bytes_;
  std::size_t taken_ = 0;
  std::uint32_t window_ = 0;
  format::Interval interval_;
};

/// Far enough from the largest float that no sum of segments overflows.
bool in_reach(float value) { return std::abs(value) < 1e20F; }

vec3 curve(const Segment::Amount& line, const Segment::Amount& bend, float u) {
  return vec3(line[0], line[1], line[2]) * u + vec3(bend[0], bend[1], bend[2]) * (4 * u * (1 - u));
}

} // namespace

/// Each step returns what is wrong, or null.
class TrackReader {
public:
  TrackReader(std::span<const std::uint8_t> bytes, Tracks& tracks)
      : size_(bytes.size()), bits_(bytes), codec_(bits_), tracks_(tracks) {}

  const char* read(std::uint32_t shards) {
    const char* fault = read_header(shards);
    for (std::uint32_t shard = 0; shard < shards && fault == nullptr; ++shard) {
      fault = read_track(shard);
    }
    if (bits_.overrun()) {
      return "are cut short";
    }
    if (fault != nullptr) {
      return fault;
    }
    if (!bits_.at_end() || filled_ != tracks_.segments_.size()) {
      return "do not end where they should";
    }
    const Buckets by_time(landing_steps_, tracks_.steps_ + 1);
    tracks_.landings_ = std::vector<Landing>(landings_.size());
    for (std::size_t i = 0; i < landings_.size(); ++i) {
      tracks_.landings_[i] = landings_[by_time.all()[i]];
    }
    return nullptr;
  }

private:
  const char* read_header(std::uint32_t shards) {
    format::Header header;
    codec_.code(header);
    if (header.shards != shards) {
      return "are for another number of shards";
    }
    // An origin takes 12 bytes, and a segment more than a bit. So the size of the data bounds what is allocated.
    if (shards > size_ / 12 || header.segments / 8 > size_) {
      return "are too short for what they count";
    }
    if (!(header.step_rate >= 1 && in_reach(header.step_rate) && header.move_unit > 0 && in_reach(header.move_unit))) {
      return "have a step rate or a unit that is out of range";
    }
    tracks_.step_rate_ = header.step_rate;
    tracks_.move_unit_ = header.move_unit;
    tracks_.tracks_ = std::vector<Tracks::Track>(shards);
    tracks_.start_steps_ = std::vector<std::uint16_t>(header.segments);
    tracks_.segments_ = std::vector<Segment>(header.segments);
    return nullptr;
  }

  const char* read_track(std::uint32_t shard) {
    format::TrackHeader header;
    codec_.code(header);
    if (!in_reach(header.origin.x) || !in_reach(header.origin.y) || !in_reach(header.origin.z) ||
        header.turn_level > format::most_turn_level) {
      return "have a position or a unit that is out of range";
    }
    if (header.segments == 0 || header.segments > tracks_.segments_.size() - filled_) {
      return "count their segments wrongly";
    }
    const float turn_unit = format::turn_unit(header.turn_level);
    tracks_.tracks_[shard] = {filled_, header.segments, turn_unit};

    format::Cursor cursor{header.origin};
    std::uint32_t step = 0;
    for (const std::uint32_t end = filled_ + header.segments; filled_ < end; ++filled_) {
      Segment& segment = tracks_.segments_[filled_];
      codec_.code(segment);
      tracks_.start_steps_[filled_] = step;
      step += segment.steps;
      if (segment.steps == 0 || step > format::most_steps) {
        return "have too many steps";
      }
      segment.start_at(cursor.placing(tracks_.move_unit_));
      cursor.pass(segment, turn_unit);
    }
    tracks_.steps_ = std::max(tracks_.steps_, step);
    return read_landings(shard, header.landings, step);
  }

  const char* read_landings(std::uint32_t shard, std::uint32_t count, std::uint32_t last_step) {
    std::uint32_t step = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      format::LandingRecord landing;
      codec_.code(landing);
      step += landing.steps;
      if (step > last_step || landing.speed_level > format::most_speed_level || landings_.size() >= size_) {
        return "have a landing that is out of range";
      }
      landing_steps_.push_back(step);
      landings_.push_back({shard, step / tracks_.step_rate_, format::landing_speed(landing.speed_level)});
    }
    return nullptr;
  }

  std::size_t size_;
  BitReader bits_;
  format::Codec<BitReader> codec_;
  Tracks& tracks_;
  std::uint32_t filled_ = 0;
  std::vector<Landing> landings_;
  std::vector<std::uint32_t> landing_steps_;
};

void Segment::start_at(const Placing& placing) {
  const auto packed = [](float x) { return static_cast<std::int16_t>(std::lround(x * format::largest_amount)); };
  start_position = placing.position;
  start_turn = {packed(placing.turn.w), packed(placing.turn.x), packed(placing.turn.y), packed(placing.turn.z)};
}

Placing Segment::at(float u, float move_unit, float turn_unit) const {
  const quat start(start_turn[0], start_turn[1], start_turn[2], start_turn[3]);
  return {start_position + curve(move, sag, u) * move_unit,
          rotation_by(curve(turn, swerve, u) * turn_unit) * (start / glm::length(start))};
}

[[gnu::cold]] std::shared_ptr<const Tracks> Tracks::decode(std::span<const std::uint8_t> bytes, std::uint32_t shards,
                                                           std::string& error) {
  auto tracks = std::make_shared<Tracks>();
  const char* fault = "are empty";
  if (!bytes.empty()) {
    fault = bytes[0] == format::version ? TrackReader(bytes.subspan(1), *tracks).read(shards)
                                        : "are in a format that this runtime does not know";
  }
  if (fault == nullptr) {
    return tracks;
  }
  error.assign("The tracks ").append(fault).append(". Export the preset again.");
  return nullptr;
}

std::uint32_t Tracks::segment_at(std::uint32_t shard, float step) const {
  const auto whole = static_cast<std::uint32_t>(saturate(step * 0x1p-16F) * 0x1p16F);
  // A binary search without branches on the data, which a jump in time would mispredict.
  std::uint32_t found = tracks_[shard].first;
  for (std::uint32_t count = tracks_[shard].count; count > 1; count -= count / 2) {
    found += (count / 2) * static_cast<std::uint32_t>(start_steps_[found + count / 2] <= whole);
  }
  return found;
}

Placing Tracks::sample(std::uint32_t shard, float seconds) const {
  const float step = seconds * step_rate_;
  const std::uint32_t segment = segment_at(shard, step);
  const float u = saturate((step - start_steps_[segment]) / segments_[segment].steps);
  return segments_[segment].at(u, move_unit_, tracks_[shard].turn_unit);
}

/// `found` holds a segment for every lane, also past the last shard.
template <class F>
void Tracks::sample_block(std::size_t first, const std::uint32_t* found, float step, std::span<Placing> out) const {
  using namespace lanes;
  const auto field = [&](const auto& read) {
    return gather<F>([&](std::size_t i) { return static_cast<float>(read(segments_[found[i]])); });
  };
  const F begun = gather<F>([&](std::size_t i) { return static_cast<float>(start_steps_[found[i]]); });
  const F u = share((step - begun) / field([](const Segment& each) { return each.steps; }));
  const F bend = 4 * u * (1 - u);
  const auto n = widen<F>([&](std::size_t i) { return &segments_[found[i]].start_turn; });

  const Triple<F> start{field([](const Segment& each) { return each.start_position.x; }),
                        field([](const Segment& each) { return each.start_position.y; }),
                        field([](const Segment& each) { return each.start_position.z; })};
  const Triple<F> moved = Triple<F>{n[4], n[5], n[6]} * u + Triple<F>{n[7], n[8], n[9]} * bend;
  const Triple<F> turned = Triple<F>{n[10], n[11], n[12]} * u + Triple<F>{n[13], n[14], n[15]} * bend;
  const F unit = gather<F>([&](std::size_t i) { return tracks_[std::min(first + i, tracks_.size() - 1)].turn_unit; });
  const F length = root(turned.dot(turned) + 1e-20F);
  const F inverse = 1 / root(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] + n[3] * n[3]);
  const Turn<F> before{Triple<F>{n[1], n[2], n[3]} * inverse, n[0] * inverse};
  store(start + moved * all<F>(move_unit_), turn_about(turned * (1 / length), length * unit) * before,
        out.subspan(first));
}

template <class F>
void Tracks::sample_all(float seconds, std::span<Placing> out) const {
  const float step = seconds * step_rate_;
  out = out.first(std::min(tracks_.size(), out.size()));
  // After a jump no segment is in the cache, so all of a run are asked for before any is needed.
  constexpr std::size_t run = 64;
  std::array<std::uint32_t, run> found{};
  for (std::size_t first = 0; first < out.size(); first += run) {
    const std::size_t count = std::min(run, out.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      found[i] = segment_at(first + i, step);
#if defined(__GNUC__)
      __builtin_prefetch(&segments_[found[i]]);
      __builtin_prefetch(&segments_[found[i]].steps);
#endif
    }
    for (std::size_t i = 0; i < count; i += lanes::width<F>) {
      sample_block<F>(first + i, &found[i], step, out);
    }
  }
}

template void Tracks::sample_all<float>(float, std::span<Placing>) const;
#if defined(__GNUC__)
template void Tracks::sample_all<lanes::Lanes>(float, std::span<Placing>) const;
#endif

std::size_t Tracks::memory() const {
  return tracks_.size() * sizeof(Track) + segments_.size() * (sizeof(Segment) + sizeof(std::uint16_t)) +
         landings_.size() * sizeof(Landing);
}

} // namespace kakera
