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

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr Floats kFloats;
constexpr size_t kLanes = hn::MaxLanes(kFloats);
constexpr float kLowest = -std::numeric_limits<float>::infinity();

/// to = function(rows...), element by element.
template <typename Function, typename... Rows>
HWY_INLINE void map(Row to, const Function& function, Rows... rows) {
  size_t i = 0;
  for (; i + kLanes <= to.size(); i += kLanes) {
    hn::StoreU(function(hn::LoadU(kFloats, &rows[i])...), kFloats, &to[i]);
  }
  if (const size_t rest = to.size() - i; rest > 0) {
    hn::StoreN(function(hn::LoadN(kFloats, &rows[i], rest)...), kFloats, &to[i], rest);
  }
}

/// The vector at `i`, filled up with `padding` where the row ends.
HWY_INLINE Vector loadPadded(ConstRow row, size_t i, float padding) {
  if (i + kLanes <= row.size()) return hn::LoadU(kFloats, &row[i]);
  return hn::LoadNOr(hn::Set(kFloats, padding), kFloats, &row[i], row.size() - i);
}

/// How many of `values` are above `value`. They fill whole vectors.
HWY_INLINE size_t countAbove(ConstRow values, float value) {
  size_t count = 0;
  for (size_t i = 0; i < values.size(); i += kLanes) {
    count +=
        hn::CountTrue(kFloats, hn::Gt(hn::LoadU(kFloats, &values[i]), hn::Set(kFloats, value)));
  }
  return count;
}

/// A value that at least `count` of `values` reach, and few more: deal them into 32 piles and
/// take the `count`-th largest of the piles' maxima.
float cutoff(ConstRow values, size_t count) {
  std::array<float, 32> piles{};
  for (size_t pile = 0; pile < piles.size(); pile += kLanes) {
    Vector most = hn::Set(kFloats, kLowest);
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
      sum = hn::MulAdd(hn::LoadU(kFloats, &a[i]), hn::LoadU(kFloats, &b[i]), sum);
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
  const Vector factors = hn::Set(kFloats, factor);
  map(to, [&](Vector x, Vector y) HWY_ATTR { return hn::MulAdd(factors, x, y); }, from, to);
}

void scaleKernel(Row to, float factor, ConstRow from) {
  const Vector factors = hn::Set(kFloats, factor);
  map(to, [&](Vector x) HWY_ATTR { return hn::Mul(factors, x); }, from);
}

void signedRootKernel(Row to, ConstRow from) {
  map(to, [](Vector x) HWY_ATTR { return hn::CopySignToAbs(hn::Sqrt(hn::Abs(x)), x); }, from);
}

bool allWithinKernel(ConstRow values, float limit) {
  auto within = hn::FirstN(kFloats, kLanes);
  for (size_t i = 0; i < values.size(); i += kLanes) {
    within = hn::And(within, hn::Le(hn::Abs(loadPadded(values, i, 0)), hn::Set(kFloats, limit)));
  }
  return hn::AllTrue(kFloats, within);
}

size_t rescaleAndFindLargestKernel(Row values, ConstRow factors, ConstRow offsets) {
  Vector most = hn::Set(kFloats, kLowest);
  size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) {
    const Vector value = hn::MulAdd(hn::LoadU(kFloats, &values[i]), hn::LoadU(kFloats, &factors[i]),
                                    hn::LoadU(kFloats, &offsets[i]));
    hn::StoreU(value, kFloats, &values[i]);
    most = hn::IfThenElse(hn::Gt(value, most), value, most);
  }
  float largest = hn::ReduceMax(kFloats, most);
  for (; i < values.size(); ++i) {
    values[i] = values[i] * factors[i] + offsets[i];
    largest = std::max(largest, values[i]);
  }
  for (i = 0; i < values.size(); i += kLanes) {
    const auto equal = hn::Eq(loadPadded(values, i, kLowest), hn::Set(kFloats, largest));
    if (!hn::AllFalse(kFloats, equal)) return i + hn::FindKnownFirstTrue(kFloats, equal);
  }
  return 0;
}

void findLargestKernel(ConstRow values, std::span<size_t> indices) {
  const hn::RebindToUnsigned<Floats> positions;
  thread_local std::vector<uint32_t> found;
  found.resize(std::max(found.size(), values.size() + 2 * kLanes));
  const Vector least = hn::Set(kFloats, cutoff(values, indices.size()));
  size_t count = 0;
  for (size_t i = 0; i < values.size(); i += kLanes) {
    const auto reached = hn::Ge(loadPadded(values, i, std::nanf("")), least);
    count += hn::CompressStore(hn::Iota(positions, i), hn::RebindMask(positions, reached),
                               positions, &found[count]);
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

float schurComplementKernel(View matrix) {
  const size_t last = matrix.rows() - 1;
  for (size_t pivot = 0; pivot < last; ++pivot) {
    if (matrix[pivot][pivot] < std::numeric_limits<float>::min()) continue;
    const float inverse = -1 / matrix[pivot][pivot];
    for (size_t row = pivot + 1; row <= last; ++row) {
      addScaledKernel(matrix[row], matrix[pivot][row] * inverse, matrix[pivot]);
    }
  }
  return matrix[last][last];
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(dotKernel);
HWY_EXPORT(subtractAndSquareKernel);
HWY_EXPORT(sumSquaresDownKernel);
HWY_EXPORT(addScaledKernel);
HWY_EXPORT(scaleKernel);
HWY_EXPORT(signedRootKernel);
HWY_EXPORT(allWithinKernel);
HWY_EXPORT(rescaleAndFindLargestKernel);
HWY_EXPORT(findLargestKernel);
HWY_EXPORT(schurComplementKernel);

float dot(ConstRow a, ConstRow b) { return HWY_DYNAMIC_DISPATCH(dotKernel)(a, b); }
float subtractAndSquare(Row values, ConstRow offsets) {
  return HWY_DYNAMIC_DISPATCH(subtractAndSquareKernel)(values, offsets);
}
void sumSquaresDown(ConstView a, Row sums) { HWY_DYNAMIC_DISPATCH(sumSquaresDownKernel)(a, sums); }
void addScaled(Row to, float factor, ConstRow from) {
  HWY_DYNAMIC_DISPATCH(addScaledKernel)(to, factor, from);
}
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
float schurComplement(View matrix) { return HWY_DYNAMIC_DISPATCH(schurComplementKernel)(matrix); }

}  // namespace atlas
#endif
