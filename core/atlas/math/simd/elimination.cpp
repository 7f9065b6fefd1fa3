// Cholesky's method for a system that fits in the cache. Highway compiles this file once per
// instruction set.
#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/elimination.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

/// Takes the rows above `row` off it, from column `first` on.
template <size_t Vectors>
HWY_INLINE void subtractRowsAbove(View system, size_t row, size_t first) {
  for (; first + Vectors * kLanes <= system.cols(); first += Vectors * kLanes) {
    float* const own = &system[row][first];
    std::array<Vector, Vectors> rest;
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v) rest[v] = load(own + v * kLanes);
    for (size_t above = 0; above < row; ++above) {
      const float* const other = system[above].data();
      const Vector factor = splat(other[row]);
#pragma GCC unroll 8
      for (size_t v = 0; v < Vectors; ++v)
        rest[v] = hn::NegMulAdd(factor, load(other + first + v * kLanes), rest[v]);
    }
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v) store(rest[v], own + v * kLanes);
  }
  if constexpr (Vectors > 1) subtractRowsAbove<Vectors - 1>(system, row, first);
}

}  // namespace

void eliminateKernel(View system, float leastPivot) {
  for (size_t row = 0; row < system.rows(); ++row) {
    const size_t first = row / kLanes * kLanes;
    subtractRowsAbove<8>(system, row, first);
    const Row own = system[row];
    const float pivot = std::max(own[row], leastPivot);
    own[row] = pivot;
    std::fill(&own[first], &own[row], 0.0F);
    const Vector factor = splat(1 / std::sqrt(pivot));
    for (size_t col = first; col < own.size(); col += kLanes)
      store(hn::Mul(load(&own[col]), factor), &own[col]);
  }
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(eliminateKernel);

void eliminate(View system, float leastPivot) {
  HWY_DYNAMIC_DISPATCH(eliminateKernel)(system, leastPivot);
}

}  // namespace atlas
#endif
