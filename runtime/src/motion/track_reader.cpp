#include "foundation/buckets.hpp"
#include "motion/track_format.hpp"

namespace kakera {
namespace {

namespace format = track_format;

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
    tracks_.make_windows();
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
    tracks_.turn_units_ = std::vector<float>(shards + most_lanes);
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
    tracks_.tracks_[shard] = {filled_, header.segments};
    tracks_.turn_units_[shard] = turn_unit;

    format::Cursor cursor{header.origin};
    std::uint32_t step = 0;
    for (const std::uint32_t end = filled_ + header.segments; filled_ < end; ++filled_) {
      Segment& segment = tracks_.segments_[filled_];
      codec_.code(segment);
      tracks_.start_steps_[filled_] = segment.start_step = step;
      step += segment.steps;
      if (segment.steps == 0 || step > format::most_steps) {
        return "have too many steps";
      }
      segment.start_at(cursor.pose(tracks_.move_unit_));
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

std::shared_ptr<const Tracks> Tracks::decode(std::span<const std::uint8_t> bytes, std::uint32_t shards,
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

} // namespace kakera
