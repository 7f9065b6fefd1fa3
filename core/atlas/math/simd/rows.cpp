// Kernels on single rows. Highway compiles this file once per instruction set.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

constexpr float kLowest = -std::numeric_limits<float>::infinity();

/// to = function(rows...), element by element.
template <typename Function, typename... Rows>
HWY_INLINE void map(Row to, const Function& function, Rows... rows) {
  size_t i = 0;
  for (; i + kLanes <= to.size(); i += kLanes) {
    hn::StoreU(function(load(&rows[i])...), kFloats, &to[i]);
  }
  if (const size_t rest = to.size() - i; rest > 0) {
    hn::StoreN(function(hn::LoadN(kFloats, &rows[i], rest)...), kFloats, &to[i], rest);
  }
}

/// The vector at `i`, filled up with `padding` where the row ends.
HWY_INLINE Vector loadPadded(ConstRow row, size_t i, float padding) {
  if (i + kLanes <= row.size()) return load(&row[i]);
  return hn::LoadNOr(splat(padding), kFloats, &row[i], row.size() - i);
}

/// How many of `values` are above `value`. They fill whole vectors.
HWY_INLINE size_t countAbove(ConstRow values, float value) {
  size_t count = 0;
  for (size_t i = 0; i < values.size(); i += kLanes) {
    count += hn::CountTrue(kFloats, hn::Gt(load(&values[i]), splat(value)));
  }
  return count;
}

/// A value that at least `count` of `values` reach, and few more: deal them into 32 piles and
/// take the `count`-th largest of the piles' maxima.
float cutoff(ConstRow values, size_t count) {
  std::array<float, 32> piles{};
  for (size_t pile = 0; pile < piles.size(); pile += kLanes) {
    Vector most = splat(kLowest);
    for (size_t i = pile; i < values.size(); i += piles.size()) {
      most = hn::Max(most, loadPadded(values, i, kLowest));
    }
    hn::StoreU(most, kFloats, &piles[pile]);
  }
  float least = -kLowest;
  for (const float pile : piles)
    least = std::min(least, countAbove(piles, pile) < count ? pile : least);
  return least;
}

}  // namespace

float dotKernel(ConstRow a, ConstRow b) {
  std::array<Vector, 4> sums;
  sums.fill(hn::Zero(kFloats));
  size_t i = 0;
  while (i + 4 * kLanes <= a.size()) {
    for (Vector& sum : sums) {
      sum = hn::MulAdd(load(&a[i]), load(&b[i]), sum);
      i += kLanes;
    }
  }
  for (; i < a.size(); i += kLanes) {
    sums[0] = hn::MulAdd(loadPadded(a, i, 0), loadPadded(b, i, 0), sums[0]);
  }
  return hn::ReduceSum(kFloats, hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])));
}

float subtractAndSquareKernel(Row values, ConstRow offsets) {
  Vector sum = hn::Zero(kFloats);
  const auto subtract = [&sum](Vector value, Vector offset) HWY_ATTR {
    const Vector difference = hn::Sub(value, offset);
    sum = hn::MulAdd(difference, difference, sum);
    return difference;
  };
  map(values, subtract, values, offsets);
  return hn::ReduceSum(kFloats, sum);
}

void sumSquaresDownKernel(ConstView a, Row sums) {
  std::ranges::fill(sums, 0.0F);
  for (size_t i = 0; i < a.rows(); ++i) {
    map(sums, [](Vector x, Vector sum) HWY_ATTR { return hn::MulAdd(x, x, sum); }, a[i], sums);
  }
}

void addScaledKernel(Row to, float factor, ConstRow from) {
  const Vector factors = splat(factor);
  map(to, [&](Vector x, Vector y) HWY_ATTR { return hn::MulAdd(factors, x, y); }, from, to);
}

void subtractKernel(Row to, ConstRow a, ConstRow b) {
  map(to, [](Vector x, Vector y) HWY_ATTR { return hn::Sub(x, y); }, a, b);
}

void scaleKernel(Row to, float factor, ConstRow from) {
  const Vector factors = splat(factor);
  map(to, [&](Vector x) HWY_ATTR { return hn::Mul(factors, x); }, from);
}

void signedRootKernel(Row to, ConstRow from) {
  map(to, [](Vector x) HWY_ATTR { return hn::CopySignToAbs(hn::Sqrt(hn::Abs(x)), x); }, from);
}

bool allWithinKernel(ConstRow values, float limit) {
  auto within = hn::FirstN(kFloats, kLanes);
  for (size_t i = 0; i < values.size(); i += kLanes) {
    within = hn::And(within, hn::Le(hn::Abs(loadPadded(values, i, 0)), splat(limit)));
  }
  return hn::AllTrue(kFloats, within);
}

size_t rescaleAndFindLargestKernel(Row values, ConstRow factors, ConstRow offsets) {
  Vector most = splat(kLowest);
  size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) {
    const Vector value = hn::MulAdd(load(&values[i]), load(&factors[i]), load(&offsets[i]));
    hn::StoreU(value, kFloats, &values[i]);
    most = hn::IfThenElse(hn::Gt(value, most), value, most);
  }
  float largest = hn::ReduceMax(kFloats, most);
  for (; i < values.size(); ++i) {
    values[i] = values[i] * factors[i] + offsets[i];
    largest = std::max(largest, values[i]);
  }
  for (i = 0; i < values.size(); i += kLanes) {
    const auto equal = hn::Eq(loadPadded(values, i, std::nanf("")), splat(largest));
    if (!hn::AllFalse(kFloats, equal)) return i + hn::FindKnownFirstTrue(kFloats, equal);
  }
  return 0;
}

void findLargestKernel(ConstRow values, std::span<size_t> indices) {
  thread_local std::vector<uint32_t> found;
  found.resize(std::max(found.size(), values.size() + 2 * kLanes));
  const Vector least = splat(cutoff(values, indices.size()));
  size_t count = 0;
  for (size_t i = 0; i < values.size(); i += kLanes) {
    const auto reached = hn::Ge(loadPadded(values, i, std::nanf("")), least);
    count += storeIndices(i, reached, &found[count]);
  }
  // Rank the few that are left by counting, which takes no branch that could be mispredicted.
  thread_local std::vector<float> kept;
  kept.assign(hwy::RoundUpTo(count, kLanes), kLowest);
  for (size_t n = 0; n < count; ++n) kept[n] = values[found[n]];
  constexpr size_t kFree = SIZE_MAX;
  std::array<size_t, kMostLargest + 1> ranked{};
  ranked.fill(kFree);
  for (size_t n = 0; n < count; ++n) {
    size_t rank = std::min(countAbove(kept, kept[n]), kMostLargest);
    while (rank < kMostLargest && ranked[rank] != kFree) ++rank;
    ranked[rank] = found[n];
  }
  for (size_t n = 0; n < indices.size(); ++n) indices[n] = ranked[n] == kFree ? 0 : ranked[n];
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(dotKernel);
HWY_EXPORT(subtractAndSquareKernel);
HWY_EXPORT(sumSquaresDownKernel);
HWY_EXPORT(addScaledKernel);
HWY_EXPORT(subtractKernel);
HWY_EXPORT(scaleKernel);
HWY_EXPORT(signedRootKernel);
HWY_EXPORT(allWithinKernel);
HWY_EXPORT(rescaleAndFindLargestKernel);
HWY_EXPORT(findLargestKernel);

float dot(ConstRow a, ConstRow b) { return HWY_DYNAMIC_DISPATCH(dotKernel)(a, b); }
float subtractAndSquare(Row values, ConstRow offsets) {
  return HWY_DYNAMIC_DISPATCH(subtractAndSquareKernel)(values, offsets);
}
void sumSquaresDown(ConstView a, Row sums) { HWY_DYNAMIC_DISPATCH(sumSquaresDownKernel)(a, sums); }
void addScaled(Row to, float factor, ConstRow from) {
  HWY_DYNAMIC_DISPATCH(addScaledKernel)(to, factor, from);
}
void subtract(Row to, ConstRow a, ConstRow b) { HWY_DYNAMIC_DISPATCH(subtractKernel)(to, a, b); }
void scale(Row to, float factor, ConstRow from) {
  HWY_DYNAMIC_DISPATCH(scaleKernel)(to, factor, from);
}
void signedRoot(Row to, ConstRow from) { HWY_DYNAMIC_DISPATCH(signedRootKernel)(to, from); }
bool allWithin(ConstRow values, float limit) {
  return HWY_DYNAMIC_DISPATCH(allWithinKernel)(values, limit);
}
size_t rescaleAndFindLargest(Row values, ConstRow factors, ConstRow offsets) {
  return HWY_DYNAMIC_DISPATCH(rescaleAndFindLargestKernel)(values, factors, offsets);
}
void findLargest(ConstRow values, std::span<size_t> indices) {
  HWY_DYNAMIC_DISPATCH(findLargestKernel)(values, indices);
}

}  // namespace atlas
#endif
