// Arithmetic on vectors of floats, in a form that compilers turn into vector instructions.
#pragma once

#include <cstddef>
#include <cstdlib>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

namespace mtfeat {

constexpr size_t kLanes = 16;  // a vector's width is a multiple of this

inline float dot(const float* a, const float* b, size_t width) {
  float sums[kLanes] = {};
  for (size_t at = 0; at < width; at += kLanes) {
#pragma GCC unroll 1
    for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += a[at + lane] * b[at + lane];
  }
  for (size_t lane = 0; lane < 8; ++lane) sums[lane] += sums[lane + 8];
  for (size_t lane = 0; lane < 4; ++lane) sums[lane] += sums[lane + 4];
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

inline void add(float* __restrict to, float factor, const float* __restrict from, size_t width) {
  for (size_t at = 0; at < width; at += kLanes) {
    for (size_t lane = 0; lane < kLanes; ++lane) to[at + lane] += factor * from[at + lane];
  }
}

}  // namespace mtfeat
