#pragma once

#include "motion/shard_pose.hpp"

#include <kakera/shards.hpp>

namespace kakera {

/// No kernel takes more shards than this at a time.
inline constexpr std::size_t most_lanes = 8;

struct TrackSample;
struct TrajectoryBlock;
struct TrajectoryStarts;

/// The loops that run over every shard, built for one kind of vector unit. All kinds give the same bits.
struct Kernels {
  /// `out` has a place for each track.
  void (*sample_tracks)(const TrackSample& sample, std::span<ShardPose> out);
  /// Every lane needs a start.
  void (*plan_trajectories)(const TrajectoryStarts& starts, TrajectoryBlock& block);
  /// Samples as many trajectories as `shards` lists, from the first on, and puts each at its shard in `out`.
  void (*sample_trajectories)(const TrajectoryBlock* blocks, float seconds, std::span<const std::uint32_t> shards,
                              ShardPose* out);
  /// Gives each shard that is `listed` the matrix from the model's space to the world. `model` is the model's turn and
  /// scale at the break. The three arrays have an entry for every shard.
  void (*make_matrices)(std::span<const std::uint32_t> listed, const Shard* shards, const ShardPose* poses,
                        const mat3& model, Affine* out);
};

/// These take one shard at a time. They are what the next are in a build without xsimd.
const Kernels& scalar_kernels();
/// These take four, with SSE2, NEON or WebAssembly's SIMD128.
const Kernels& vector_kernels();
/// These take eight, with AVX2. It is null where the build or the processor lacks that.
const Kernels* wide_kernels();
const Kernels& fastest_kernels();

} // namespace kakera
