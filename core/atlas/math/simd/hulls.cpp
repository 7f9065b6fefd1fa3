// Distances to hulls. Each is a least-squares problem too small to fill a vector, so every lane
// solves one of its own. Highway compiles this file once per instruction set.
#include <algorithm>
#include <array>
#include <limits>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/hulls.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

constexpr size_t kAtOnce = 4;
/// The lower triangle of a Gram matrix, with room for a row to run past its end.
using Overlaps = std::array<std::array<Vector, kMostLargest + kAtOnce>, kMostLargest + 1>;

/// A row of `offsets` is one dimension: a vector for each of `count` corners, then the query's.
void centre(View offsets, size_t count) {
  for (size_t i = 0; i < offsets.rows(); ++i) {
    float* const row = offsets[i].data();
    Vector sum = hn::Zero(kFloats);
    for (size_t n = 0; n < count; ++n) sum = hn::Add(sum, load(row + n * kLanes));
    const Vector mean = hn::Mul(sum, splat(1 / static_cast<float>(count)));
    for (size_t n = 0; n <= count; ++n)
      store(hn::Sub(load(row + n * kLanes), mean), row + n * kLanes);
  }
}

void overlap(ConstView offsets, size_t count, Overlaps& overlaps) {
  for (size_t n = 0; n <= count; ++n) {
    for (size_t m = 0; m <= n; m += kAtOnce) {
      std::array<Vector, kAtOnce> sums;
      sums.fill(hn::Zero(kFloats));
      for (size_t i = 0; i < offsets.rows(); ++i) {
        const float* const row = offsets[i].data();
        const Vector own = load(row + n * kLanes);
        for (size_t k = 0; k < kAtOnce; ++k) {
          sums[k] = hn::MulAdd(own, load(row + (m + k) * kLanes), sums[k]);
        }
      }
      std::ranges::copy(sums, &overlaps[n][m]);
    }
  }
}

/// What the ridge adds to the diagonal.
Vector addedTo(Vector trace, size_t count, float ridge) {
  return hn::MulAdd(trace, splat(ridge / static_cast<float>(count)),
                    splat(std::numeric_limits<float>::min()));
}

/// Of [[A, b], [bᵀ, c]]: c − bᵀ·(A + ridge)⁻¹·b, by elimination.
Vector residual(Overlaps& overlaps, size_t count, float ridge) {
  Vector trace = hn::Zero(kFloats);
  for (size_t n = 0; n < count; ++n) trace = hn::Add(trace, overlaps[n][n]);
  const Vector added = addedTo(trace, count, ridge);
  for (size_t pivot = 0; pivot < count; ++pivot) {
    const Vector inverse = hn::Div(splat(1), hn::Add(overlaps[pivot][pivot], added));
    for (size_t n = pivot + 1; n <= count; ++n) {
      const Vector factor = hn::Mul(overlaps[n][pivot], inverse);
      for (size_t m = pivot + 1; m <= n; ++m) {
        overlaps[n][m] = hn::NegMulAdd(factor, overlaps[m][pivot], overlaps[n][m]);
      }
    }
  }
  return hn::Max(overlaps[count][count], hn::Zero(kFloats));
}

/// The same steps for one query, with a corner in each lane in place of a query. Each sum has the
/// same terms in the same order, so the result is the same bit for bit.
float loneHullDistance(ConstRow query, ConstView points, std::span<const size_t> corners,
                       float ridge) {
  constexpr size_t kWidth = 32;  // The corners, the query, some padding, and last their mean.
  static_assert(kMostLargest + kAtOnce < kWidth && kWidth % kLanes == 0);
  const size_t count = corners.size();
  thread_local Matrix scratch;
  scratch.reshape(points.rows(), kWidth);
  const View offsets = scratch;
  for (size_t i = 0; i < points.rows(); ++i) {
    const float* const from = points[i].data();
    float* const row = offsets[i].data();
    std::fill_n(row, kWidth, 0.0F);
    float sum = 0;
    for (size_t n = 0; n < count; ++n) sum += row[n] = from[corners[n]];
    row[count] = query[i];
    row[kWidth - 1] = sum * (1 / static_cast<float>(count));
  }
  // Apart from the loop above, since a vector cannot be loaded from numbers still being stored.
  for (size_t i = 0; i < points.rows(); ++i) {
    float* const row = offsets[i].data();
    const Vector mean = splat(row[kWidth - 1]);
    for (size_t n = 0; n <= count; n += kLanes) store(hn::Sub(load(row + n), mean), row + n);
  }

  // By columns: columns[m][n] is the overlap of n with m, for n from m on.
  std::array<std::array<float, kWidth>, kMostLargest + kAtOnce> columns;
  for (size_t m = 0; m <= count; m += kAtOnce) {
    for (size_t n = m / kLanes * kLanes; n <= count; n += kLanes) {
      std::array<Vector, kAtOnce> sums;
      sums.fill(hn::Zero(kFloats));
      for (size_t i = 0; i < offsets.rows(); ++i) {
        const float* const row = offsets[i].data();
        const Vector own = load(row + n);
        for (size_t k = 0; k < kAtOnce; ++k) sums[k] = hn::MulAdd(own, splat(row[m + k]), sums[k]);
      }
      for (size_t k = 0; k < kAtOnce; ++k) store(sums[k], &columns[m + k][n]);
    }
  }
  float trace = 0;
  for (size_t n = 0; n < count; ++n) trace += columns[n][n];
  const float added = hn::GetLane(addedTo(splat(trace), count, ridge));
  for (size_t pivot = 0; pivot < count; ++pivot) {
    const Vector inverse = splat(1 / (columns[pivot][pivot] + added));
    for (size_t m = pivot + 1; m <= count; ++m) {
      for (size_t n = m / kLanes * kLanes; n <= count; n += kLanes) {
        const Vector factors = hn::Mul(load(&columns[pivot][n]), inverse);
        store(hn::NegMulAdd(factors, splat(columns[pivot][m]), load(&columns[m][n])),
              &columns[m][n]);
      }
    }
  }
  return std::max(columns[count][count], 0.0F);
}

}  // namespace

void hullDistancesKernel(ConstView queries, ConstView points, std::span<const size_t> corners,
                         float ridge, Row distances) {
  if (queries.rows() == 0) return;
  const size_t count = corners.size() / queries.rows();
  // Queries that would leave most lanes empty go alone.
  size_t together = queries.rows();
  if (2 * (together % kLanes) <= kLanes) together -= together % kLanes;
  for (size_t i = together; i < queries.rows(); ++i)
    distances[i] = loneHullDistance(queries[i], points, corners.subspan(i * count, count), ridge);
  if (together == 0) return;

  Matrix scratch(points.rows(), (count + kAtOnce) * kLanes);
  const View offsets = scratch;
  Overlaps overlaps;
  for (size_t first = 0; first < together; first += kLanes) {
    const size_t lanes = std::min(kLanes, together - first);
    for (size_t i = 0; i < points.rows(); ++i) {
      const float* const from = points[i].data();
      for (size_t lane = 0; lane < lanes; ++lane) {
        float* const to = &offsets[i][lane];
        const size_t* const own = &corners[(first + lane) * count];
        for (size_t n = 0; n < count; ++n) to[n * kLanes] = from[own[n]];
        to[count * kLanes] = queries[first + lane][i];
      }
    }
    centre(offsets, count);
    overlap(offsets, count, overlaps);
    hn::StoreN(residual(overlaps, count, ridge), kFloats, &distances[first], lanes);
  }
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(hullDistancesKernel);

void hullDistances(ConstView queries, ConstView points, std::span<const size_t> corners,
                   float ridge, Row distances) {
  HWY_DYNAMIC_DISPATCH(hullDistancesKernel)(queries, points, corners, ridge, distances);
}

}  // namespace atlas
#endif
