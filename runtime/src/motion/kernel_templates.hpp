#pragma once

// The kernels, written once for any width. Each lane does the same operations in the same order, none of them fused or
// taken from a maths library, so that every width on every platform gives the same bits.

#include "motion/track_sample.hpp"
#include "motion/trajectory_kernels.hpp"

#include <bit>

namespace kakera {

/// Only a build with KAKERA_AVX2 defines them.
extern const Kernels avx2_kernels;

namespace simd {

/// Takes a 16-bit number that was read as signed to be unsigned.
template <class F>
F without_sign(F number) {
  return select(number < F(0.0F), number + 65536.0F, number);
}

/// The fields of a Segment, as floats.
template <class F>
struct Segments {
  static_assert(sizeof(Segment) == 48 && offsetof(Segment, start_turn) == 12 && offsetof(Segment, move) == 20 &&
                offsetof(Segment, turn) == 32 && offsetof(Segment, steps) == 44);

  explicit Segments(const Lanes<F, const Segment*>& records) {
    const Four<F> a = Rows<F>::load(records, 0);
    const Four<F> b = Rows<F>::load(records, 16);
    const Four<F> c = Rows<F>::load(records, 32);
    start_position = first_three(a);
    start_turn = {{high_short(a[3]), low_short(b[0]), high_short(b[0])}, low_short(a[3])};
    move = {low_short(b[1]), high_short(b[1]), low_short(b[2])};
    sag = {high_short(b[2]), low_short(b[3]), high_short(b[3])};
    turn = {low_short(c[0]), high_short(c[0]), low_short(c[1])};
    swerve = {high_short(c[1]), low_short(c[2]), high_short(c[2])};
    steps = without_sign(low_short(c[3]));
    start_step = without_sign(high_short(c[3]));
  }

  Vector<F> start_position, move, sag, turn, swerve;
  Quaternion<F> start_turn;
  F steps, start_step;
};

template <class F>
KAKERA_KERNEL void sample_tracks(const TrackSample& sample, std::span<ShardPose> out) {
  const Matrix<F> to_world = spread<F>(sample.turn);
  ShardPose spare;
  const auto segments_from = [&](std::size_t first) {
    return each_lane<F>([&](std::size_t lane) {
      const SegmentWindow window = sample.windows[first + lane < out.size() ? first + lane : 0];
      const Segment* found = &sample.segments[window.before + std::popcount(window.starts & sample.steps_begun)];
      prefetch(found);
      prefetch(&found->steps);
      return found;
    });
  };
  // After a jump no segment is in the cache, so each block's are asked for while the one before is worked out.
  auto next = out.empty() ? Lanes<F, const Segment*>() : segments_from(0);
  for (std::size_t first = 0; first < out.size(); first += width<F>) {
    const std::size_t left = out.size() - first;
    const Segments<F> now(std::exchange(next, segments_from(first + width<F>)));
    const F u = clamp01(quotient(sample.step - now.start_step, now.steps));
    const F bend = 4.0F * u * (1.0F - u);
    const Vector<F> position = now.start_position + (now.move * u + now.sag * bend) * F(sample.move_unit);
    const Vector<F> turned = now.turn * u + now.swerve * bend;
    const F length = square_root(turned.dot(turned) + 1e-20F);
    const F inverse =
        one_over(square_root(now.start_turn.w * now.start_turn.w + now.start_turn.v.dot(now.start_turn.v)));
    const Quaternion<F> turn = axis_angle(turned * one_over(length), length * load<F>(&sample.turn_units[first])) *
                               Quaternion<F>{now.start_turn.v * inverse, now.start_turn.w * inverse};
    store_poses<F>(to_world(position) + spread<F>(sample.shift), {to_world(turn.v), turn.w},
                   each_lane<F>([&](std::size_t lane) { return lane < left ? &out[first + lane] : &spare; }));
  }
}

template <class F>
KAKERA_KERNEL void make_matrices(std::span<const std::uint32_t> listed, const Shard* shards, const ShardPose* poses,
                                 const mat3& model, Affine* out) {
  const Matrix<F> whole = spread<F>(model);
  for (std::size_t first = 0; first < listed.size(); first += width<F>) {
    // The lanes past the end repeat the first.
    const std::size_t left = listed.size() - first;
    const auto own = each_lane<F>([&](std::size_t lane) { return listed[first + (lane < left ? lane : 0)]; });
    const auto in = [&](auto* records) { return each_lane<F>([&](std::size_t lane) { return &records[own[lane]]; }); };

    const Matrix<F> turn = load_turns<F>(in(poses)).matrix();
    const Matrix<F> linear{turn(whole.x), turn(whole.y), turn(whole.z)};
    const Vector<F> center = first_three(Rows<F>::load(in(shards), offsetof(Shard, center)));
    const Vector<F> shift = first_three(Rows<F>::load(in(poses), offsetof(ShardPose, position))) - linear(center);
    Rows<F>::store({linear.x.x, linear.y.x, linear.z.x, shift.x}, in(out), 0);
    Rows<F>::store({linear.x.y, linear.y.y, linear.z.y, shift.y}, in(out), 16);
    Rows<F>::store({linear.x.z, linear.y.z, linear.z.z, shift.z}, in(out), 32);
  }
}

template <class F>
inline constexpr Kernels kernels{sample_tracks<F>, plan_trajectories<F>, sample_trajectories<F>, make_matrices<F>};

} // namespace simd
} // namespace kakera
