// The vector of floats that all kernels use. This guard lets it in once per instruction set.
#if defined(ATLAS_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ATLAS_VECTORS_INL
#undef ATLAS_VECTORS_INL
#else
#define ATLAS_VECTORS_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr Floats kFloats;
constexpr size_t kLanes = hn::MaxLanes(kFloats);

HWY_INLINE Vector splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE void store(Vector values, float* to) { hn::StoreU(values, kFloats, to); }

/// Calls step(first, read, write) for each vector of a row of this size.
template <typename Step>
HWY_INLINE void eachVector(size_t size, const Step& step) {
  size_t i = 0;
  for (; i + kLanes <= size; i += kLanes) {
    step(
        i, [](const float* from) HWY_ATTR { return load(from); },
        [](Vector values, float* to) HWY_ATTR { store(values, to); });
  }
  if (const size_t rest = size - i; rest > 0) {
    step(
        i, [rest](const float* from) HWY_ATTR { return hn::LoadN(kFloats, from, rest); },
        [rest](Vector values, float* to) HWY_ATTR { hn::StoreN(values, kFloats, to, rest); });
  }
}

/// Writes first + i for each chosen lane i, and returns how many. `to` has room for a whole vector.
/// Highway's CompressStore would do, but takes over a hundred cycles on AMD's Zen 4.
template <typename Mask>
HWY_INLINE size_t storeIndices(size_t first, Mask chosen, uint32_t* to) {
  const hn::RebindToUnsigned<Floats> indices;
  const auto mask = hn::RebindMask(indices, chosen);
  hn::StoreU(hn::Compress(hn::Iota(indices, first), mask), indices, to);
  return hn::CountTrue(indices, mask);
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
