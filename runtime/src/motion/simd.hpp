#pragma once

// Geometry on several things at once. It is in templates over the number type F, which is float or a vector of floats.

#include "foundation/math.hpp"

#include <array>
#include <cstring>
#include <utility>

#if defined(KAKERA_XSIMD)
#include <xsimd/xsimd.hpp>
#endif

/// A kernel has all that it calls inlined, since a call would pass the vectors through memory.
#if defined(__GNUC__)
#define KAKERA_KERNEL [[gnu::flatten]]
#else
#define KAKERA_KERNEL
#endif

namespace kakera::simd {

template <class F>
inline constexpr std::size_t width = F::size;
template <>
inline constexpr std::size_t width<float> = 1;
/// It has an entry for each lane.
template <class F, class T>
using Lanes = std::array<T, width<F>>;
template <class F>
using Four = std::array<F, 4>;

/// Entry i is `entry(i)`.
template <class F, class Entry>
auto each_lane(const Entry& entry) {
  return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
    return Lanes<F, decltype(entry(0))>{entry(Lane)...};
  }(std::make_index_sequence<width<F>>());
}

template <class T>
const float* floats_at(const T* record, std::size_t offset) {
  return reinterpret_cast<const float*>(reinterpret_cast<const char*>(record) + offset);
}
template <class T>
float* floats_at(T* record, std::size_t offset) {
  return reinterpret_cast<float*>(reinterpret_cast<char*>(record) + offset);
}

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

/// Moves a row of 16 bytes, at `offset` in each lane's record, to and from four columns.
template <class F>
struct Rows;

template <>
struct Rows<float> {
  template <class T>
  static Four<float> load(const Lanes<float, const T*>& records, std::size_t offset) {
    Four<float> row;
    std::memcpy(row.data(), floats_at(records[0], offset), sizeof row);
    return row;
  }
  template <class T>
  static void store(const Four<float>& row, const Lanes<float, T*>& records, std::size_t offset) {
    std::memcpy(floats_at(records[0], offset), row.data(), sizeof row);
  }
};

inline float select(bool condition, float yes, float no) { return condition ? yes : no; }
inline float minimum(float a, float b) { return a < b ? a : b; }
inline float maximum(float a, float b) { return a > b ? a : b; }
inline float absolute(float x) { return std::abs(x); }
inline float square_root(float x) { return std::sqrt(x); }
/// Kernels divide with this, since xsimd's own operator only estimates on NEON.
inline float quotient(float a, float b) { return a / b; }
/// These take the bits as two signed 16-bit numbers.
inline float low_short(float bits) { return static_cast<std::int16_t>(glm::floatBitsToInt(bits)); }
inline float high_short(float bits) { return static_cast<float>(glm::floatBitsToInt(bits) >> 16); }
/// This takes the bits as four bytes, of which the first is the lowest.
inline float byte_of(float bits, int byte) { return static_cast<float>(glm::floatBitsToInt(bits) >> 8 * byte & 0xFF); }

// Emscripten turns SSE2 into WebAssembly's SIMD128.
#if XSIMD_WITH_SSE2 || XSIMD_WITH_NEON64
template <class Unit>
using Batch = xsimd::batch<float, Unit>;
using Floats = Batch<std::conditional_t<XSIMD_WITH_SSE2, xsimd::sse2, xsimd::neon64>>;

template <class Unit>
Batch<Unit> minimum(Batch<Unit> a, Batch<Unit> b) {
  return xsimd::min(a, b);
}
template <class Unit>
Batch<Unit> maximum(Batch<Unit> a, Batch<Unit> b) {
  return xsimd::max(a, b);
}
template <class Unit>
Batch<Unit> absolute(Batch<Unit> x) {
  return xsimd::abs(x);
}
#if XSIMD_WITH_SSE2
template <class Unit>
Batch<Unit> square_root(Batch<Unit> x) {
  return xsimd::sqrt(x);
}
template <class Unit>
Batch<Unit> quotient(Batch<Unit> a, Batch<Unit> b) {
  return a / b;
}
#else
// These two instructions round as every other processor does.
inline Floats square_root(Floats x) { return vsqrtq_f32(x); }
inline Floats quotient(Floats a, Floats b) { return vdivq_f32(a, b); }
#endif
template <class Unit>
auto integers(Batch<Unit> bits) {
  // Version 10 changed the template's argument from the batch to its element.
#if XSIMD_VERSION_MAJOR >= 10
  return xsimd::bitwise_cast<std::int32_t>(bits);
#else
  return xsimd::bitwise_cast<xsimd::batch<std::int32_t, Unit>>(bits);
#endif
}
template <class Unit>
Batch<Unit> low_short(Batch<Unit> bits) {
  return xsimd::to_float((integers(bits) << 16) >> 16);
}
template <class Unit>
Batch<Unit> high_short(Batch<Unit> bits) {
  return xsimd::to_float(integers(bits) >> 16);
}
template <class Unit>
Batch<Unit> byte_of(Batch<Unit> bits, int byte) {
  return xsimd::to_float(integers(bits) >> 8 * byte & 0xFF);
}

template <>
struct Rows<Floats> {
  static Four<Floats> transposed(const Four<Floats>& rows) {
    const std::array low{xsimd::zip_lo(rows[0], rows[2]), xsimd::zip_lo(rows[1], rows[3])};
    const std::array high{xsimd::zip_hi(rows[0], rows[2]), xsimd::zip_hi(rows[1], rows[3])};
    return {xsimd::zip_lo(low[0], low[1]), xsimd::zip_hi(low[0], low[1]), xsimd::zip_lo(high[0], high[1]),
            xsimd::zip_hi(high[0], high[1])};
  }

  template <class T>
  static Four<Floats> load(const Lanes<Floats, const T*>& records, std::size_t offset) {
    const auto row = [&](std::size_t i) { return Floats::load_unaligned(floats_at(records[i], offset)); };
    return transposed({row(0), row(1), row(2), row(3)});
  }
  template <class T>
  static void store(const Four<Floats>& columns, const Lanes<Floats, T*>& records, std::size_t offset) {
    const Four<Floats> rows = transposed(columns);
    const auto put = [&](std::size_t i) { rows[i].store_unaligned(floats_at(records[i], offset)); };
    put(0), put(1), put(2), put(3);
  }
};
#else
using Floats = float;
#endif

template <class F>
F load(const float* numbers) {
  if constexpr (width<F> == 1) {
    return *numbers;
  } else {
    return F::load_unaligned(numbers);
  }
}

template <class F>
void store(F value, float* numbers) {
  if constexpr (width<F> == 1) {
    *numbers = value;
  } else {
    value.store_unaligned(numbers);
  }
}

template <class F>
F one_over(F x) {
  return quotient(F(1.0F), x);
}

/// NaN gives 0. It is a comparison that sees to that, since processors differ in their maximum of a NaN.
template <class F>
F clamp01(F x) {
  return minimum(select(x > F(0.0F), x, F(0.0F)), F(1.0F));
}

template <class F>
F smoothstep(F x) {
  x = clamp01(x);
  return x * x * (3.0F - 2.0F * x);
}

template <class F>
struct Vector {
  F x, y, z;

  Vector operator+(const Vector& b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector operator-(const Vector& b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vector operator*(F by) const { return {x * by, y * by, z * by}; }
  F dot(const Vector& b) const { return x * b.x + y * b.y + z * b.z; }
  Vector cross(const Vector& b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
};

template <class Condition, class F>
Vector<F> select(const Condition& condition, const Vector<F>& yes, const Vector<F>& no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}

/// Every lane gets the same.
template <class F>
Vector<F> spread(vec3 v) {
  return {F(v.x), F(v.y), F(v.z)};
}

template <class F>
Vector<F> first_three(const Four<F>& four) {
  return {four[0], four[1], four[2]};
}

/// Its members are its columns.
template <class F>
struct Matrix {
  Vector<F> x, y, z;

  Vector<F> operator()(const Vector<F>& v) const { return x * v.x + y * v.y + z * v.z; }
};

template <class F>
Matrix<F> spread(const mat3& m) {
  return {spread<F>(m[0]), spread<F>(m[1]), spread<F>(m[2])};
}

template <class F>
struct Quaternion {
  Vector<F> v;
  F w;

  Quaternion operator*(const Quaternion& b) const { return {b.v * w + v * b.w + v.cross(b.v), w * b.w - v.dot(b.v)}; }
  Vector<F> operator()(const Vector<F>& point) const {
    const Vector<F> twice = v.cross(point + point);
    return point + twice * w + v.cross(twice);
  }
  Matrix<F> matrix() const {
    const auto [x, y, z] = v;
    return {{1.0F - 2.0F * (y * y + z * z), 2.0F * (x * y + w * z), 2.0F * (x * z - w * y)},
            {2.0F * (x * y - w * z), 1.0F - 2.0F * (x * x + z * z), 2.0F * (y * z + w * x)},
            {2.0F * (x * z + w * y), 2.0F * (y * z - w * x), 1.0F - 2.0F * (x * x + y * y)}};
  }
};

/// The axis has length 1. Whole turns are taken off first, so that short series are exact to a float. The series are
/// our own so that every platform, with or without vectors, gives the same bits.
template <class F>
Quaternion<F> axis_angle(const Vector<F>& axis, F radians) {
  constexpr float rounder = 0x1.8p23F;
  const F turns = (radians * (0.5F / pi) + rounder) - rounder;
  const F half = minimum(maximum(radians * 0.5F - turns * pi, F(-2.0F)), F(2.0F));
  const F s = half * half;
  const F sine = half * (1.0F + s * (-0.16666657F + s * (8.3330173e-3F + s * (-1.9806615e-4F + s * 2.6000548e-6F))));
  const F cosine = 1.0F + s * (-0.49999932F + s * (4.1663989e-2F + s * (-1.3855927e-3F + s * 2.3194386e-5F)));
  return {axis * sine, cosine};
}

/// The angle from 0 to pi that has this sine and cosine, or the same multiple of both. The series is number 4.4.49 of
/// Abramowitz and Stegun's handbook.
template <class F>
F angle_of(F sine, F cosine) {
  const F across = absolute(cosine);
  const F x = quotient(minimum(sine, across), maximum(maximum(sine, across), F(1e-30F)));
  const F s = x * x;
  const F tail = 0.10656264F + s * (-0.07528964F + s * (0.042909614F + s * (-0.016165737F + s * 2.8662257e-3F)));
  const F small = x * (1.0F + s * (-0.33333145F + s * (0.19993551F + s * (-0.14208899F + s * tail))));
  const F acute = select(sine > across, pi / 2 - small, small);
  return select(cosine < F(0.0F), pi - acute, acute);
}

} // namespace kakera::simd
