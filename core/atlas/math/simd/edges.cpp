// Sobel's gradients, shared among eight directions. Highway compiles this file once per
// instruction set.
#include <numbers>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/edges.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {

void edgePlanesKernel(ConstView padded, View planes) {
  const size_t width = padded.cols() - 2;
  for (size_t y = 0; y < planes.rows(); ++y) {
    const float* const above = padded[y].data();
    const float* const level = padded[y + 1].data();
    const float* const below = padded[y + 2].data();
    float* const out = planes[y].data();
    eachVector(width, [=](size_t x, const auto& read, const auto& write) HWY_ATTR {
      const Vector two = splat(2);
      const Vector falling = hn::Sub(read(below + x + 2), read(above + x));
      const Vector rising = hn::Sub(read(above + x + 2), read(below + x));
      const Vector right =
          hn::MulAdd(two, hn::Sub(read(level + x + 2), read(level + x)), hn::Add(falling, rising));
      const Vector down = hn::MulAdd(two, hn::Sub(read(below + x + 1), read(above + x + 1)),
                                     hn::Sub(falling, rising));
      const Vector left = hn::Neg(right);
      const Vector up = hn::Neg(down);
      const Vector diagonal = splat(std::numbers::sqrt2_v<float>);
      const auto put = [=](size_t plane, Vector length)
                           HWY_ATTR { write(hn::ZeroIfNegative(length), out + plane * width + x); };
      put(0, hn::Sub(right, hn::Abs(down)));
      put(1, hn::Mul(diagonal, hn::Min(right, down)));
      put(2, hn::Sub(down, hn::Abs(right)));
      put(3, hn::Mul(diagonal, hn::Min(left, down)));
      put(4, hn::Sub(left, hn::Abs(down)));
      put(5, hn::Mul(diagonal, hn::Min(left, up)));
      put(6, hn::Sub(up, hn::Abs(right)));
      put(7, hn::Mul(diagonal, hn::Min(right, up)));
    });
  }
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(edgePlanesKernel);

void edgePlanes(ConstView padded, View planes) {
  HWY_DYNAMIC_DISPATCH(edgePlanesKernel)(padded, planes);
}

}  // namespace atlas
#endif
