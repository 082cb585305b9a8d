#include "motion/tracks.hpp"

#include "motion/track_format.hpp"
#include "motion/track_sample.hpp"

namespace kakera {
namespace {

namespace format = track_format;

/// With this many for each segment, the windows take less memory than the segments.
constexpr std::size_t windows_per_segment = 4;

std::uint32_t whole_steps(float step) {
  return glm::min(static_cast<std::uint32_t>(saturate(step * 0x1p-16F) * 0x1p16F), format::most_steps);
}

vec3 curve(const Segment::Amount& line, const Segment::Amount& bend, float u) {
  return vec3(line[0], line[1], line[2]) * u + vec3(bend[0], bend[1], bend[2]) * (4 * u * (1 - u));
}

} // namespace

void Segment::start_at(const ShardPose& pose) {
  const auto packed = [](float x) { return static_cast<std::int16_t>(std::lround(x * format::largest_amount)); };
  start_position = pose.position;
  start_turn = {packed(pose.turn.w), packed(pose.turn.x), packed(pose.turn.y), packed(pose.turn.z)};
}

ShardPose Segment::at(float u, float move_unit, float turn_unit) const {
  const quat start(start_turn[0], start_turn[1], start_turn[2], start_turn[3]);
  return {start_position + curve(move, sag, u) * move_unit,
          rotation_by(curve(turn, swerve, u) * turn_unit) * (start / glm::length(start))};
}

std::uint32_t Tracks::segment_at(std::uint32_t shard, std::uint32_t step) const {
  // A binary search without branches on the data, which a jump in time would mispredict.
  std::uint32_t found = tracks_[shard].first;
  for (std::uint32_t count = tracks_[shard].count; count > 1; count -= count / 2) {
    found += (count / 2) * static_cast<std::uint32_t>(start_steps_[found + count / 2] <= step);
  }
  return found;
}

ShardPose Tracks::sample(std::uint32_t shard, float seconds) const {
  const float step = seconds * step_rate_;
  const std::uint32_t segment = segment_at(shard, whole_steps(step));
  const float u = saturate((step - start_steps_[segment]) / segments_[segment].steps);
  return segments_[segment].at(u, move_unit_, turn_units_[shard]);
}

void Tracks::make_windows() {
  const std::size_t shards = tracks_.size();
  const std::size_t rows = glm::min<std::size_t>(
      steps_ / SegmentWindow::steps + 1, windows_per_segment * segments_.size() / glm::max<std::size_t>(shards, 1));
  windows_ = std::vector<SegmentWindow>(rows * shards);
  for (std::size_t shard = 0; shard < shards; ++shard) {
    std::uint32_t next = tracks_[shard].first + 1;
    const std::uint32_t end = tracks_[shard].first + tracks_[shard].count;
    for (std::size_t row = 0; row < rows; ++row) {
      SegmentWindow& window = windows_[row * shards + shard] = {next - 1};
      for (; next < end && start_steps_[next] / SegmentWindow::steps == row; ++next) {
        window.starts |= 1U << start_steps_[next] % SegmentWindow::steps;
      }
    }
  }
}

void Tracks::sample_all(float seconds, std::span<ShardPose> out, const Transform& shift, const Kernels& kernels) const {
  const float step = seconds * step_rate_;
  const std::uint32_t whole = glm::min(whole_steps(step), steps_);
  const std::size_t row = whole / SegmentWindow::steps * tracks_.size();
  TrackSample sample{.segments = segments_.data(),
                     .steps_begun = ~0U >> (SegmentWindow::steps - 1 - whole % SegmentWindow::steps),
                     .step = step,
                     .move_unit = move_unit_,
                     .turn = glm::mat3_cast(shift.rotation),
                     .shift = shift.position};
  out = out.first(glm::min(tracks_.size(), out.size()));
  if (row < windows_.size()) {
    sample.windows = &windows_[row];
    sample.turn_units = turn_units_.data();
    kernels.sample_tracks(sample, out);
    return;
  }
  std::array<SegmentWindow, 64> searched;
  for (std::size_t first = 0; first < out.size(); first += searched.size()) {
    const std::size_t count = glm::min(searched.size(), out.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      searched[i].before = segment_at(first + i, whole);
    }
    sample.windows = searched.data();
    sample.turn_units = &turn_units_[first];
    kernels.sample_tracks(sample, out.subspan(first, count));
  }
}

std::size_t Tracks::memory() const {
  return tracks_.size() * (sizeof(Track) + sizeof(float)) +
         segments_.size() * (sizeof(Segment) + sizeof(std::uint16_t)) + windows_.size() * sizeof(SegmentWindow) +
         landings_.size() * sizeof(Landing);
}

} // namespace kakera
