#include "motion/kernel_templates.hpp"

namespace kakera {

const Kernels& scalar_kernels() { return simd::kernels<float>; }
const Kernels& vector_kernels() { return simd::kernels<simd::Floats>; }

const Kernels* wide_kernels() {
#if defined(KAKERA_AVX2)
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") ? &avx2_kernels : nullptr;
#else
  return nullptr;
#endif
}

const Kernels& fastest_kernels() {
  static const Kernels* const wide = wide_kernels();
  return wide != nullptr ? *wide : vector_kernels();
}

} // namespace kakera
