// Matrices whose columns are vectors. Highway compiles this file once per instruction set.
#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/columns.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {

void dotDownKernel(ConstView a, ConstView b, Row sums) {
  eachVector(a.cols(), [=](size_t j, const auto& read, const auto& write) HWY_ATTR {
    Vector sum = hn::Zero(kFloats);
    for (size_t i = 0; i < a.rows(); ++i) sum = hn::MulAdd(read(&a[i][j]), read(&b[i][j]), sum);
    write(sum, &sums[j]);
  });
}

void scaleColumnsKernel(View to, ConstRow factors, ConstView from, bool add) {
  for (size_t i = 0; i < to.rows(); ++i) {
    float* const out = to[i].data();
    const float* const in = from[i].data();
    eachVector(to.cols(), [=](size_t j, const auto& read, const auto& write) HWY_ATTR {
      write(hn::MulAdd(read(in + j), read(&factors[j]), add ? read(out + j) : hn::Zero(kFloats)),
            out + j);
    });
  }
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(dotDownKernel);
HWY_EXPORT(scaleColumnsKernel);

void dotDown(ConstView a, ConstView b, Row sums) {
  HWY_DYNAMIC_DISPATCH(dotDownKernel)(a, b, sums);
}
void scaleColumns(View to, ConstRow factors, ConstView from) {
  HWY_DYNAMIC_DISPATCH(scaleColumnsKernel)(to, factors, from, false);
}
void addScaledColumns(View to, ConstRow factors, ConstView from) {
  HWY_DYNAMIC_DISPATCH(scaleColumnsKernel)(to, factors, from, true);
}

}  // namespace atlas
#endif
