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
constexpr hn::RebindToSigned<Floats> kCounts;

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

/// For numbers only. WebAssembly's own maximum takes several instructions to pass NaN on.
HWY_INLINE Vector larger(Vector a, Vector b) { return hn::IfThenElse(hn::Lt(a, b), b, a); }

/// For each lane, how many of `values` are above it.
HWY_INLINE auto countsAbove(ConstRow values, Vector own) {
  auto counts = hn::Zero(kCounts);
  for (const float value : values) {
    // All bits set are −1.
    counts =
        hn::Sub(counts, hn::BitCast(kCounts, hn::VecFromMask(kFloats, hn::Gt(splat(value), own))));
  }
  return counts;
}

/// A value that at least `count` of `values` reach, and few more: deal them into 32 piles and
/// take the `count`-th largest of the piles' maxima.
float cutoff(ConstRow values, size_t count) {
  std::array<float, 32> piles{};
  std::array<Vector, piles.size() / kLanes> most;
  most.fill(splat(kLowest));
  size_t first = 0;
  for (; first + piles.size() <= values.size(); first += piles.size()) {
#pragma GCC unroll 8
    for (size_t v = 0; v < most.size(); ++v)
      most[v] = larger(most[v], load(&values[first + v * kLanes]));
  }
  for (size_t v = 0; v < most.size(); ++v, first += kLanes) {
    const Vector last = first < values.size() ? loadPadded(values, first, kLowest) : most[v];
    store(larger(most[v], last), &piles[v * kLanes]);
  }
  Vector least = splat(-kLowest);
  for (size_t i = 0; i < piles.size(); i += kLanes) {
    const Vector own = load(&piles[i]);
    const auto few = hn::Lt(countsAbove(piles, own), hn::Set(kCounts, static_cast<int32_t>(count)));
    least = hn::IfThenElse(hn::And(hn::RebindMask(kFloats, few), hn::Lt(own, least)), own, least);
  }
  return hn::ReduceMin(kFloats, least);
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

float squaredDistanceKernel(ConstRow a, ConstRow b) {
  Vector sum = hn::Zero(kFloats);
  Vector other = sum;  // Two sums take turns, so that neither waits for its last addition.
  eachVector(a.size(), [&](size_t i, const auto& read, const auto& /*write*/) HWY_ATTR {
    const Vector difference = hn::Sub(read(&a[i]), read(&b[i]));
    const Vector next = hn::MulAdd(difference, difference, other);
    other = sum;
    sum = next;
  });
  return hn::ReduceSum(kFloats, hn::Add(sum, other));
}

float sumUpToKernel(ConstRow values, float limit) {
  Vector sum = hn::Zero(kFloats);
  eachVector(values.size(), [&](size_t i, const auto& read, const auto& /*write*/) HWY_ATTR {
    const Vector some = read(&values[i]);
    sum = hn::Add(sum, hn::IfThenElseZero(hn::Le(some, splat(limit)), some));
  });
  return hn::ReduceSum(kFloats, sum);
}

/// The largest of sign · values.
float largestKernel(ConstRow values, float sign) {
  Vector most = splat(kLowest);
  for (size_t i = 0; i < values.size(); i += kLanes) {
    most = larger(most, hn::Mul(loadPadded(values, i, sign * kLowest), splat(sign)));
  }
  return hn::ReduceMax(kFloats, most);
}

Rows placesAboveKernel(ConstRow values, float limit) {
  Rows places;
  for (size_t i = 0; i < values.size(); i += kLanes) {
    if (hn::AllFalse(kFloats, hn::Gt(loadPadded(values, i, kLowest), splat(limit)))) continue;
    for (size_t k = i; k < std::min(i + kLanes, values.size()); ++k) {
      if (values[k] > limit) places.push_back(k);
    }
  }
  return places;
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
  Vector other = most;  // Two maxima take turns, so that neither waits for its last comparison.
  size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) {
    const Vector value = hn::MulAdd(load(&values[i]), load(&factors[i]), load(&offsets[i]));
    hn::StoreU(value, kFloats, &values[i]);
    const Vector next = larger(other, value);
    other = most;
    most = next;
  }
  float largest = hn::ReduceMax(kFloats, larger(most, other));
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
  uint32_t* const places = found.data();
  const Vector least = splat(cutoff(values, indices.size()));
  size_t count = 0;
  for (size_t i = 0; i < values.size(); i += kLanes) {
    const auto reached = hn::Ge(loadPadded(values, i, std::nanf("")), least);
    // Few narrow vectors have any, and for wide ones the branch would cost more than it saves.
    if (kLanes <= 4 && hn::AllFalse(kFloats, reached)) continue;
    count += storeIndices(i, reached, places + count);
  }
  // Rank the few that are left by counting, which takes no branch that could be mispredicted.
  thread_local std::vector<float> kept;
  kept.assign(hwy::RoundUpTo(count, kLanes), kLowest);
  for (size_t n = 0; n < count; ++n) kept[n] = values[found[n]];
  constexpr size_t kFree = SIZE_MAX;
  std::array<size_t, kMostLargest + 1> ranked{};
  ranked.fill(kFree);
  std::array<int32_t, kLanes> above{};
  for (size_t n = 0; n < count; ++n) {
    if (n % kLanes == 0)
      hn::StoreU(countsAbove(ConstRow(kept).first(count), load(&kept[n])), kCounts, above.data());
    size_t rank = std::min<size_t>(above[n % kLanes], kMostLargest);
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
HWY_EXPORT(squaredDistanceKernel);
HWY_EXPORT(sumUpToKernel);
HWY_EXPORT(largestKernel);
HWY_EXPORT(placesAboveKernel);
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
float squaredDistance(ConstRow a, ConstRow b) {
  return HWY_DYNAMIC_DISPATCH(squaredDistanceKernel)(a, b);
}
float sumUpTo(ConstRow values, float limit) {
  return HWY_DYNAMIC_DISPATCH(sumUpToKernel)(values, limit);
}
float leastOf(ConstRow values) { return -HWY_DYNAMIC_DISPATCH(largestKernel)(values, -1); }
float largestOf(ConstRow values) { return HWY_DYNAMIC_DISPATCH(largestKernel)(values, 1); }
Rows placesAbove(ConstRow values, float limit) {
  return HWY_DYNAMIC_DISPATCH(placesAboveKernel)(values, limit);
}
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
