#pragma once

// Arithmetic on several shards at once. Kernels are templates over the number type: Lanes where the compiler has
// vectors, and float as the portable fallback.

#include "shards/placing.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace kakera::lanes {

inline constexpr std::size_t block = 4;

#if defined(__GNUC__)
using Lanes = float __attribute__((vector_size(block * sizeof(float))));
using Pairs = std::int32_t __attribute__((vector_size(sizeof(Lanes))));
using Bits = std::uint32_t __attribute__((vector_size(sizeof(Lanes))));
#else
using Lanes = float;
#endif

template <class F>
inline constexpr std::size_t width = sizeof(F) / sizeof(float); // NOLINT(bugprone-sizeof-expression): F may be float

template <class F>
F load(const void* numbers) {
  F loaded;
  std::memcpy(&loaded, numbers, sizeof loaded);
  return loaded;
}

template <class F>
float lane(const F& value, std::size_t index) {
  if constexpr (width<F> == 1) {
    return value;
  } else {
    return value[index];
  }
}

/// Lane i is `number(i)`.
template <class F, class Number>
F gather(const Number& number) {
  if constexpr (width<F> == 1) {
    return number(0);
  } else {
    return F{number(0), number(1), number(2), number(3)};
  }
}

template <class F>
F all(float number) {
  return F{} + number;
}
template <class F>
F least(F a, F b) {
  return a < b ? a : b;
}
template <class F>
F most(F a, F b) {
  return a > b ? a : b;
}
/// NaN gives 0.
template <class F>
F share(F x) {
  return least(most(x, F{}), all<F>(1));
}

template <class F>
F smoothed(F x) {
  x = share(x);
  return x * x * (3 - 2 * x);
}

template <class F>
F root(F x) {
#if defined(__GNUC__) && defined(__SSE__)
  if constexpr (width<F> == block) {
    return __builtin_ia32_sqrtps(x);
  }
#endif
  return gather<F>([x](std::size_t i) { return std::sqrt(lane(x, i)); });
}

/// Lane i of result k is the kth of the 16 signed 16-bit numbers at `row(i)`.
template <class F, class Row>
std::array<F, 16> widen(const Row& row) {
  std::array<F, 16> columns;
  if constexpr (width<F> == 1) {
    std::array<std::int16_t, 16> numbers{};
    std::memcpy(numbers.data(), row(0), sizeof numbers);
    std::copy(numbers.begin(), numbers.end(), columns.begin());
  } else {
#if defined(__GNUC__)
    // Transposed as pairs, which are then parted by shifts.

#pragma GCC unroll 2
    for (std::size_t half = 0; half < 2; ++half) {
      const auto part = [&](std::size_t i) { return load<Pairs>(reinterpret_cast<const char*>(row(i)) + 16 * half); };
      const auto low = [](Pairs a, Pairs b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
      const auto high = [](Pairs a, Pairs b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
      const auto put = [&](std::size_t k, Pairs pairs) {
        columns[8 * half + k] = __builtin_convertvector(Pairs(Bits(pairs) << 16) >> 16, F);
        columns[8 * half + k + 1] = __builtin_convertvector(pairs >> 16, F);
      };
      put(0, low(low(part(0), part(2)), low(part(1), part(3))));
      put(2, high(low(part(0), part(2)), low(part(1), part(3))));
      put(4, low(high(part(0), part(2)), high(part(1), part(3))));
      put(6, high(high(part(0), part(2)), high(part(1), part(3))));
    }
#endif
  }
  return columns;
}

template <class F>
struct Triple {
  F x, y, z;

  Triple operator+(const Triple& b) const { return {x + b.x, y + b.y, z + b.z}; }
  Triple operator*(F by) const { return {x * by, y * by, z * by}; }
  F dot(const Triple& b) const { return x * b.x + y * b.y + z * b.z; }
  Triple cross(const Triple& b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
};

template <class F>
struct Turn {
  Triple<F> v;
  F w;

  Turn operator*(const Turn& b) const { return {b.v * w + v * b.w + v.cross(b.v), w * b.w - v.dot(b.v)}; }
  Triple<F> operator()(const Triple<F>& point) const {
    const Triple<F> twice = v.cross(point + point);
    return point + twice * w + v.cross(twice);
  }
};

/// About a unit axis. Whole turns are taken off first, so that short series are exact to a float.
template <class F>
Turn<F> turn_about(const Triple<F>& axis, F radians) {
  constexpr float rounder = 0x1.8p23F;
  const F turns = (radians * (0.5F / pi) + rounder) - rounder;
  const F half = least(most(radians * 0.5F - turns * pi, all<F>(-2)), all<F>(2));
  const F s = half * half;
  const F sine = half * (1 + s * (-0.16666657F + s * (8.3330173e-3F + s * (-1.9806615e-4F + s * 2.6000548e-6F))));
  const F cosine = 1 + s * (-0.49999932F + s * (4.1663989e-2F + s * (-1.3855927e-3F + s * 2.3194386e-5F)));
  return {axis * sine, cosine};
}

/// As many lanes as `out` has room for.
template <class F>
void store(const Triple<F>& position, const Turn<F>& turn, std::span<Placing> out) {
  const auto put = [&](std::size_t i) {
    out[i] = {{lane(position.x, i), lane(position.y, i), lane(position.z, i)},
              {lane(turn.w, i), lane(turn.v.x, i), lane(turn.v.y, i), lane(turn.v.z, i)}};
  };
  if (width<F> == block && out.size() >= block) {
    put(0), put(1), put(2), put(3);
    return;
  }
  for (std::size_t i = 0; i < width<F> && i < out.size(); ++i) {
    put(i);
  }
}

} // namespace kakera::lanes
