// The patch layer's responses. Highway compiles this file once per instruction set.
#include <array>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/patches.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {

void poolLineKernel(ConstView even, ConstView odd, float threshold, ConstView weights, size_t y,
                    View pools) {
  const Vector high = splat(threshold);
  const Vector low = splat(-threshold);
  eachVector(even.cols(), [&](size_t j, const auto& read, const auto& write) HWY_ATTR {
    std::array<Vector, 8> sums;
    sums.fill(hn::Zero(kFloats));
    for (size_t x = 0; x < even.rows(); ++x) {
      const Vector kept = read(&even[x][j]);
      const Vector negated = read(&odd[x][j]);
#pragma GCC unroll 8
      for (size_t i = 0; i < sums.size(); ++i) {
        const Vector r = i < 4 ? hn::Add(kept, negated) : hn::Sub(kept, negated);
        const Vector beyond =
            hn::Max(i % 2 == 0 ? hn::Sub(r, high) : hn::Sub(low, r), hn::Zero(kFloats));
        sums[i] = hn::MulAdd(beyond, splat(weights[i / 2 % 2][x]), sums[i]);
      }
    }
#pragma GCC unroll 16
    for (size_t row = 0; row < 16; ++row) {
      float* const pool = &pools[row][j];
      write(hn::MulAdd(sums[row / 8 * 4 + row % 4], splat(weights[row / 4 % 2][y]), read(pool)),
            pool);
    }
  });
}

void addTriangleKernel(Row sums, Row squares, float offset) {
  Vector total = hn::Zero(kFloats);
  eachVector(squares.size(), [&](size_t j, const auto& read, const auto& write) HWY_ATTR {
    write(hn::Sqrt(hn::ZeroIfNegative(hn::Add(read(&squares[j]), splat(offset)))), &squares[j]);
    total = hn::Add(total, read(&squares[j]));
  });
  const Vector mean = splat(hn::ReduceSum(kFloats, total) / static_cast<float>(squares.size()));
  eachVector(squares.size(), [&](size_t j, const auto& read, const auto& write) HWY_ATTR {
    write(hn::Add(read(&sums[j]), hn::ZeroIfNegative(hn::Sub(mean, read(&squares[j])))), &sums[j]);
  });
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(poolLineKernel);
HWY_EXPORT(addTriangleKernel);

void poolLine(ConstView even, ConstView odd, float threshold, ConstView weights, size_t y,
              View pools) {
  HWY_DYNAMIC_DISPATCH(poolLineKernel)(even, odd, threshold, weights, y, pools);
}
void addTriangle(Row sums, Row squares, float offset) {
  HWY_DYNAMIC_DISPATCH(addTriangleKernel)(sums, squares, offset);
}

}  // namespace atlas
#endif
