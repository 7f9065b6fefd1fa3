// Products of rows in 16 bits. Highway compiles this file once per instruction set.
#include "atlas/math/short_rows.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/short_rows.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

constexpr hn::RebindToSigned<Floats> kSums;
using Sums = hn::Vec<decltype(kSums)>;
constexpr float kUnitOfProducts = 1 / (ShortRows::kOne * ShortRows::kOne);

#if HWY_TARGET == HWY_SCALAR
constexpr size_t kShortsAtOnce = 1;
HWY_INLINE Sums loadShorts(const int16_t* from) { return hn::Set(kSums, *from); }
HWY_INLINE Sums productsOf(Sums a, Sums b) { return hn::Mul(a, b); }
#else
constexpr hn::Repartition<int16_t, Floats> kShorts;
constexpr size_t kShortsAtOnce = 2 * kLanes;
using Shorts = hn::Vec<decltype(kShorts)>;
HWY_INLINE Shorts loadShorts(const int16_t* from) { return hn::Load(kShorts, from); }
HWY_INLINE Sums productsOf(Shorts a, Shorts b) { return hn::WidenMulPairwiseAdd(kSums, a, b); }
#endif

// The sums of a tile fill half the registers.
constexpr size_t kTileDown = kLanes == 16 ? 4 : 2;
constexpr size_t kTileAcross = 4;

/// Adds neighbouring lanes until each lane holds the total of one of the vectors, and writes those.
template <size_t Spread = kLanes, size_t Count>
HWY_INLINE void storeTotals(const std::array<Sums, Count>& sums, float* to) {
  if constexpr (Spread == 1) {
    for (size_t i = 0; i < Count; ++i)
      store(hn::Mul(hn::ConvertTo(kFloats, sums[i]), splat(kUnitOfProducts)), to + i * kLanes);
  } else {
#if HWY_TARGET != HWY_SCALAR
    std::array<Sums, (Count + 1) / 2> fewer;
#pragma GCC unroll 8
    for (size_t i = 0; i < fewer.size(); ++i) {
      const Sums low = sums[2 * i];
      const Sums high = sums[std::min(2 * i + 1, Count - 1)];
      fewer[i] = hn::Add(hn::ConcatEven(kSums, high, low), hn::ConcatOdd(kSums, high, low));
    }
    storeTotals<Spread / 2>(fewer, to);
#endif
  }
}

/// The product of each of the first rows of `a` with each of the first of `b`. Where there are too
/// few, the last is repeated. Meanwhile it fetches the next rows of `b`, which may lie anywhere.
template <size_t Down>
HWY_INLINE void tileOf(std::span<const ShortRow> a, std::span<const ShortRow> b, View out) {
  std::array<const int16_t*, Down> down{};
  std::array<const int16_t*, kTileAcross> across{};
  for (size_t i = 0; i < Down; ++i) down[i] = a[std::min(i, a.size() - 1)].data();
  for (size_t j = 0; j < kTileAcross; ++j) across[j] = b[std::min(j, b.size() - 1)].data();
  std::array<const int16_t*, kTileAcross> next{};
  for (size_t j = 0; j < kTileAcross; ++j)
    next[j] = b[std::min(kTileAcross + j, b.size() - 1)].data();
  std::array<Sums, Down * kTileAcross> sums;
#pragma GCC unroll 16
  for (Sums& sum : sums) sum = hn::Zero(kSums);
  for (size_t k = 0; k < a[0].size(); k += kShortsAtOnce) {
#pragma GCC unroll 4
    for (size_t j = 0; j < kTileAcross; ++j) {
      const auto other = loadShorts(across[j] + k);
      if constexpr (kLanes >= 8) hwy::Prefetch(next[j] + k);
#pragma GCC unroll 4
      for (size_t i = 0; i < Down; ++i) {
        Sums& sum = sums[i * kTileAcross + j];
        sum = hn::Add(sum, productsOf(loadShorts(down[i] + k), other));
      }
    }
  }
  std::array<float, std::max(Down * kTileAcross, kLanes)> products;
  storeTotals(sums, products.data());
  for (size_t i = 0; i < std::min(Down, a.size()); ++i) {
    const float* const own = &products[i * kTileAcross];
    if (b.size() >= kTileAcross) {
      std::memcpy(out[i].data(), own, kTileAcross * sizeof(float));
    } else {
      std::copy_n(own, b.size(), out[i].begin());
    }
  }
}

}  // namespace

/// With `upper`, what lies under the diagonal may be left out.
void shortProductsKernel(std::span<const ShortRow> a, std::span<const ShortRow> b, View out,
                         bool upper) {
  for (size_t left = 0; left < b.size(); left += kTileAcross) {
    const size_t rows = upper ? std::min(left + kTileAcross, a.size()) : a.size();
    const View columns = out.colRange(left, b.size() - left);
    for (size_t top = 0; top < rows; top += kTileDown) {
      const View corner = columns.rowRange(top, rows - top);
      if (top + 1 == rows) {
        tileOf<1>(a.subspan(top), b.subspan(left), corner);
      } else {
        tileOf<kTileDown>(a.subspan(top), b.subspan(left), corner);
      }
    }
  }
}

float shortDotKernel(ShortRow a, ShortRow b) {
  Sums sum = hn::Zero(kSums);
  for (size_t k = 0; k < a.size(); k += kShortsAtOnce)
    sum = hn::Add(sum, productsOf(loadShorts(&a[k]), loadShorts(&b[k])));
  return kUnitOfProducts * static_cast<float>(hn::ReduceSum(kSums, sum));
}

void addScaledShortsKernel(Row to, float factor, ShortRow from) {
  const hn::Rebind<int16_t, Floats> narrow;
  eachVector(to.size(), [&](size_t i, const auto& read, const auto& write) HWY_ATTR {
    const Vector values = hn::ConvertTo(kFloats, hn::PromoteTo(kSums, hn::LoadU(narrow, &from[i])));
    write(hn::MulAdd(values, splat(factor), read(&to[i])), &to[i]);
  });
}

void roundToShortsKernel(std::span<int16_t> to, float factor, ConstRow from) {
  const hn::Rebind<int16_t, Floats> narrow;
  eachVector(from.size(), [&](size_t i, const auto& read, const auto& /*write*/) HWY_ATTR {
    const Sums rounded = hn::NearestInt(hn::Mul(read(&from[i]), splat(factor)));
    hn::StoreU(hn::DemoteTo(narrow, rounded), narrow, &to[i]);
  });
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(shortProductsKernel);
HWY_EXPORT(shortDotKernel);
HWY_EXPORT(addScaledShortsKernel);
HWY_EXPORT(roundToShortsKernel);

std::vector<float> ShortRows::floats(size_t row) const {
  std::vector<float> values(width_);
  addScaled(values, 1, (*this)[row]);
  return values;
}

std::vector<ShortRow> ShortRows::all() const {
  std::vector<ShortRow> rows(size());
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = (*this)[i];
  return rows;
}

std::span<int16_t> ShortRows::appendZeros() {
  const size_t first = lines_.size();
  lines_.resize(first + stride_);
  return {reinterpret_cast<int16_t*>(&lines_[first]), stride_ * kLine};
}

void ShortRows::append(ConstRow row) {
  // A unit row's own rounding must not change how it is scaled.
  constexpr float kAboutOne = 1.0001F;
  const float length = std::sqrt(squaredNorm(row));
  const float factor = length > kAboutOne ? kOne / length : kOne;
  HWY_DYNAMIC_DISPATCH(roundToShortsKernel)(appendZeros(), factor, row);
}

void ShortRows::append(ShortRow row) { std::ranges::copy(row, appendZeros().begin()); }

void ShortRows::erase(size_t row) {
  const auto first = lines_.begin() + static_cast<ptrdiff_t>(row * stride_);
  lines_.erase(first, first + static_cast<ptrdiff_t>(stride_));
}

float dot(ShortRow a, ShortRow b) { return HWY_DYNAMIC_DISPATCH(shortDotKernel)(a, b); }

void multiplyTransposed(std::span<const ShortRow> a, std::span<const ShortRow> b, View out) {
  HWY_DYNAMIC_DISPATCH(shortProductsKernel)(a, b, out, false);
}

void dotEach(ShortRow row, const ShortRows& rows, Row out) {
  const std::vector<ShortRow> all = rows.all();
  multiplyTransposed({&row, 1}, std::span(all).first(out.size()), {out.data(), 1, out.size()});
}

void gram(std::span<const ShortRow> rows, View out) {
  constexpr size_t kBand = 16;
  HWY_DYNAMIC_DISPATCH(shortProductsKernel)(rows, rows, out, true);
  for (size_t top = 0; top < rows.size(); top += kBand) {
    const size_t end = std::min(top + kBand, rows.size());
    transpose(out.rowRange(0, top).colRange(top, end - top),
              out.rowRange(top, end - top).colRange(0, top));
    for (size_t i = top; i < end; ++i) {
      for (size_t j = top; j < i; ++j) out[i][j] = out[j][i];
    }
  }
}

void addScaled(Row to, float factor, ShortRow from) {
  HWY_DYNAMIC_DISPATCH(addScaledShortsKernel)(to, factor / ShortRows::kOne, from);
}

}  // namespace atlas
#endif
