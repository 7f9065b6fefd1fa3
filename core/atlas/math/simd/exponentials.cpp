// Exponentials and logarithms of whole rows. Highway compiles this file once per instruction set.
#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/exponentials.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// It needs the two above.
#include <hwy/contrib/math/math-inl.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {

float exponentialsKernel(Row to, float factor, ConstRow from, float origin) {
  Vector sum = hn::Zero(kFloats);
  eachVector(to.size(), [&](size_t i, const auto& read, const auto& write) HWY_ATTR {
    const Vector power = hn::Mul(hn::Sub(read(&from[i]), splat(origin)), splat(factor));
    write(hn::Exp(kFloats, hn::Clamp(power, splat(-kMostPower), splat(kMostPower))), &to[i]);
    sum = hn::Add(sum, read(&to[i]));
  });
  return hn::ReduceSum(kFloats, sum);
}

void logarithmsKernel(Row values) {
  eachVector(values.size(), [&](size_t i, const auto& read, const auto& write) HWY_ATTR {
    write(hn::Log(kFloats, read(&values[i])), &values[i]);
  });
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(exponentialsKernel);
HWY_EXPORT(logarithmsKernel);

float exponentials(Row to, float factor, ConstRow from, float origin) {
  return HWY_DYNAMIC_DISPATCH(exponentialsKernel)(to, factor, from, origin);
}
void logarithms(Row values) { HWY_DYNAMIC_DISPATCH(logarithmsKernel)(values); }

}  // namespace atlas
#endif
