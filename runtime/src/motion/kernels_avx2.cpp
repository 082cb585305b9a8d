// Only this file is compiled for AVX2. It must leave no inline function for the linker, which might take that copy for
// the whole program, so each kernel has all that it calls inlined. The test Kernels.Avx2StaysInItsFile checks that.
#if defined(KAKERA_AVX2)

#include "motion/kernel_templates.hpp"

#include <immintrin.h>

namespace kakera::simd {

using WideFloats = xsimd::batch<float, xsimd::avx2>;

/// Lanes 0 to 3 and lanes 4 to 7 are transposed apart, since AVX2 shuffles within each half.
template <>
struct Rows<WideFloats> {
  static Four<WideFloats> transposed(const Four<WideFloats>& rows) {
    const __m256 low_even = _mm256_unpacklo_ps(rows[0], rows[2]);
    const __m256 low_odd = _mm256_unpacklo_ps(rows[1], rows[3]);
    const __m256 high_even = _mm256_unpackhi_ps(rows[0], rows[2]);
    const __m256 high_odd = _mm256_unpackhi_ps(rows[1], rows[3]);
    return {_mm256_unpacklo_ps(low_even, low_odd), _mm256_unpackhi_ps(low_even, low_odd),
            _mm256_unpacklo_ps(high_even, high_odd), _mm256_unpackhi_ps(high_even, high_odd)};
  }

  template <class T>
  static Four<WideFloats> load(const Lanes<WideFloats, const T*>& records, std::size_t offset) {
    const auto row = [&](std::size_t i) {
      return _mm256_loadu2_m128(floats_at(records[i + 4], offset), floats_at(records[i], offset));
    };
    return transposed({row(0), row(1), row(2), row(3)});
  }

  template <class T>
  static void store(const Four<WideFloats>& columns, const Lanes<WideFloats, T*>& records, std::size_t offset) {
    const Four<WideFloats> rows = transposed(columns);
    const auto put = [&](std::size_t i) {
      _mm256_storeu2_m128(floats_at(records[i + 4], offset), floats_at(records[i], offset), rows[i]);
    };
    put(0), put(1), put(2), put(3);
  }
};

} // namespace kakera::simd

namespace kakera {

const Kernels avx2_kernels = simd::kernels<simd::WideFloats>;

} // namespace kakera

#endif
