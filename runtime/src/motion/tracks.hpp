#pragma once

#include "motion/kernels.hpp"

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace kakera {

/// A stretch of one shard's motion. With u from 0 to 1, it moves by `move` x u + `sag` x 4u(1 - u) from its start,
/// and turns likewise by a rotation vector made of `turn` and `swerve`. All four count in units of the track.
struct Segment {
  using Amount = std::array<std::int16_t, 3>;

  vec3 start_position{0};
  std::array<std::int16_t, 4> start_turn{}; ///< A quaternion of any length: w, x, y, z.
  Amount move{};
  Amount sag{};
  Amount turn{};
  Amount swerve{};
  std::uint16_t steps = 1;
  std::uint16_t start_step = 0;

  void start_at(const ShardPose& pose);
  /// The units are metres and radians.
  ShardPose at(float u, float move_unit, float turn_unit) const;
};

/// Which of one shard's segments lie in a window of 32 steps, so that finding one needs no search.
struct SegmentWindow {
  static constexpr std::uint32_t steps = 32;

  std::uint32_t before = 0; ///< This is the last segment to start before the window, or the first of all.
  std::uint32_t starts = 0; ///< Bit i is set if a later one starts at the window's step i.
};

/// Simulated motion, in the world that it was baked in. Any time costs the same to sample.
class Tracks {
public:
  /// Gives null, with the cause in `error`, unless `bytes` are valid tracks of exactly `shards` shards.
  static std::shared_ptr<const Tracks> decode(std::span<const std::uint8_t> bytes, std::uint32_t shards,
                                              std::string& error);

  /// The pose is smooth between steps, and held before 0 and after the shard rests.
  ShardPose sample(std::uint32_t shard, float seconds) const;
  /// Samples every shard at once, in a world that `shift` has moved and turned. `out` has a place for each.
  void sample_all(float seconds, std::span<ShardPose> out, const Transform& shift = {},
                  const Kernels& kernels = fastest_kernels()) const;
  /// Each shard's first landing, and hard later ones, in order of time.
  std::span<const Landing> landings() const { return landings_; }
  /// The seconds after which nothing moves.
  float duration() const { return static_cast<float>(steps_) / step_rate_; }
  /// The bytes that the unpacked tracks take.
  std::size_t memory() const;

private:
  friend class TrackReader;

  struct Track {
    std::uint32_t first = 0; ///< Into the segments. There is at least one.
    std::uint32_t count = 0;
  };

  std::uint32_t segment_at(std::uint32_t shard, std::uint32_t step) const;
  void make_windows();

  float step_rate_ = 1;
  float move_unit_ = 0;
  std::uint32_t steps_ = 0;
  std::vector<Track> tracks_;
  std::vector<std::uint16_t> start_steps_; ///< These are kept apart, so that a search stays in one cache line.
  std::vector<float> turn_units_;          ///< Each track has one, and a vector can be loaded from the last.
  std::vector<Segment> segments_;
  /// These are rows with an entry for each track. Their count is bounded, and times after the last row need a search.
  std::vector<SegmentWindow> windows_;
  std::vector<Landing> landings_;
};

} // namespace kakera
