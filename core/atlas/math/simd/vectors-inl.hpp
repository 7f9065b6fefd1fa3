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

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
