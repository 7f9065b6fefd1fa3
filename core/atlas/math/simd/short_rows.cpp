// Products of rows in 16 bits. Highway compiles this file once per instruction set.
#include "atlas/math/short_rows.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/short_rows.cpp"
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

template <size_t Count>
using Starts = std::array<const int16_t*, Count>;

/// The product of each of `a` with each of `b`, row by row.
template <size_t Down, size_t Across>
HWY_INLINE std::array<float, Down * Across> tileOf(Starts<Down> a, Starts<Across> b, size_t size) {
  std::array<Sums, Down * Across> sums;
#pragma GCC unroll 12
  for (Sums& sum : sums) sum = hn::Zero(kSums);
  for (size_t k = 0; k < size; k += kShortsAtOnce) {
#pragma GCC unroll 4
    for (size_t j = 0; j < Across; ++j) {
      const auto other = loadShorts(b[j] + k);
#pragma GCC unroll 4
      for (size_t i = 0; i < Down; ++i) {
        Sums& sum = sums[i * Across + j];
        sum = hn::Add(sum, productsOf(loadShorts(a[i] + k), other));
      }
    }
  }
  std::array<float, Down * Across> products;
#pragma GCC unroll 12
  for (size_t i = 0; i < sums.size(); ++i)
    products[i] = kUnitOfProducts * static_cast<float>(hn::ReduceSum(kSums, sums[i]));
  return products;
}

}  // namespace

void dotEachKernel(ShortRow row, const int16_t* rows, Row out) {
  const size_t size = row.size();
  size_t i = 0;
  for (; i + 4 <= out.size(); i += 4) {
    const int16_t* const first = rows + i * size;
    const Starts<4> four{first, first + size, first + 2 * size, first + 3 * size};
    std::ranges::copy(tileOf<1, 4>({row.data()}, four, size), &out[i]);
  }
  for (; i < out.size(); ++i) out[i] = tileOf<1, 1>({row.data()}, {rows + i * size}, size)[0];
}

void shortGramKernel(std::span<const ShortRow> rows, View out) {
  // A tile at the edge repeats the last row.
  const auto three = [&](size_t first) {
    return std::array{first, std::min(first + 1, rows.size() - 1),
                      std::min(first + 2, rows.size() - 1)};
  };
  const auto startsOf = [&](const std::array<size_t, 3>& at) {
    return Starts<3>{rows[at[0]].data(), rows[at[1]].data(), rows[at[2]].data()};
  };
  for (size_t top = 0; top < rows.size(); top += 3) {
    const auto down = three(top);
    for (size_t left = top; left < rows.size(); left += 3) {
      const auto across = three(left);
      const auto tile = tileOf<3, 3>(startsOf(down), startsOf(across), rows[0].size());
#pragma GCC unroll 9
      for (size_t i = 0; i < tile.size(); ++i)
        out[down[i / 3]][across[i % 3]] = out[across[i % 3]][down[i / 3]] = tile[i];
    }
  }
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

HWY_EXPORT(dotEachKernel);
HWY_EXPORT(shortGramKernel);
HWY_EXPORT(addScaledShortsKernel);
HWY_EXPORT(roundToShortsKernel);

std::vector<float> ShortRows::floats(size_t row) const {
  std::vector<float> values(width_);
  addScaled(values, 1, (*this)[row]);
  return values;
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

void dotEach(ShortRow row, const ShortRows& rows, size_t first, Row out) {
  if (!out.empty()) HWY_DYNAMIC_DISPATCH(dotEachKernel)(row, rows[first].data(), out);
}

float dot(ShortRow a, ShortRow b) {
  float product = 0;
  HWY_DYNAMIC_DISPATCH(dotEachKernel)(a, b.data(), Row(&product, 1));
  return product;
}

void gram(std::span<const ShortRow> rows, View out) {
  HWY_DYNAMIC_DISPATCH(shortGramKernel)(rows, out);
}

void addScaled(Row to, float factor, ShortRow from) {
  HWY_DYNAMIC_DISPATCH(addScaledShortsKernel)(to, factor / ShortRows::kOne, from);
}

}  // namespace atlas
#endif
