// Products in 16 bits. Highway compiles this file once per instruction set.
#include "atlas/math/rounded_matrix.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/rounded_matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

using Line = RoundedMatrix::Line;
constexpr hn::RebindToSigned<Floats> kSums;

// Rows and columns are scaled to this length. No sum of their products can then overflow 32 bits.
constexpr float kLength = 32'760;

float unitFor(float squaredLength) { return std::max(std::sqrt(squaredLength), 1e-18F) / kLength; }

/// Two numbers of a row, which one instruction multiplies and adds up.
struct Pair {
  uint32_t first;  ///< Where its row of the matrix starts, in numbers.
  uint32_t second;
  uint32_t values;
};

struct RoundedRow {
  size_t firstPair;
  size_t pairs;
  float unit;
};

/// Adds the numbers that do not round to 0.
RoundedRow addPairs(ConstRow row, size_t stride, std::vector<Pair>& pairs) {
  const float unit = unitFor(squaredNorm(row));
  thread_local std::vector<int32_t> values;
  thread_local std::vector<uint32_t> used;
  values.resize(std::max(values.size(), row.size() + kLanes));
  used.resize(values.size() + kLanes);
  int32_t* const rounded = values.data();
  uint32_t* const places = used.data();
  const Vector factor = splat(1 / unit);
  size_t count = 0;
  eachVector(row.size(), [&](size_t k, const auto& read, const auto& /*write*/) HWY_ATTR {
    const auto some = hn::NearestInt(hn::Mul(read(&row[k]), factor));
    hn::StoreU(some, kSums, rounded + k);
    count += storeIndices(k, hn::Ne(some, hn::Zero(kSums)), places + count);
  });
  const RoundedRow added{pairs.size(), (count + 1) / 2, unit};
  pairs.resize(pairs.size() + added.pairs);
  for (size_t i = 0; i < added.pairs; ++i) {
    const bool whole = 2 * i + 1 < count;
    const uint32_t first = places[2 * i];
    const uint32_t second = whole ? places[2 * i + 1] : first;
    const auto upper = static_cast<uint32_t>(whole ? rounded[second] : 0) << 16U;
    pairs[added.firstPair + i] = {static_cast<uint32_t>(first * stride),
                                  static_cast<uint32_t>(second * stride),
                                  static_cast<uint16_t>(rounded[first]) | upper};
  }
  return added;
}

#if HWY_TARGET == HWY_SCALAR

constexpr size_t kTileLines = 1;

template <size_t Lines>
void sumTile(std::span<const Pair> pairs, const int16_t* b, int32_t* sums) {
  std::fill_n(sums, Lines * Line::kSize, 0);
  for (const auto [first, second, values] : pairs) {
    for (size_t j = 0; j < Lines * Line::kSize; ++j) {
      sums[j] += static_cast<int16_t>(values) * b[first + j] +
                 static_cast<int16_t>(values >> 16U) * b[second + j];
    }
  }
}

#else

// As many as eight vectors of sums hold.
constexpr size_t kTileLines = 8 * kLanes / Line::kSize;

template <size_t Lines>
HWY_NOINLINE void sumTile(std::span<const Pair> pairs, const int16_t* b, int32_t* sums) {
  constexpr hn::Repartition<int16_t, Floats> kShorts;
  constexpr size_t kVectors = Lines * Line::kSize / (2 * kLanes);
  std::array<hn::Vec<decltype(kSums)>, 2 * kVectors> parts;
  parts.fill(hn::Zero(kSums));
  for (const auto& [first, second, values] : pairs) {
    const auto factors = hn::BitCast(kShorts, hn::Set(kSums, static_cast<int32_t>(values)));
    const auto add = [&](auto& sum, auto both) HWY_ATTR {
      sum = hn::Add(sum, hn::WidenMulPairwiseAdd(kSums, both, factors));
    };
#pragma GCC unroll 4
    for (size_t v = 0; v < kVectors; ++v) {
      const auto x = hn::Load(kShorts, b + first + v * 2 * kLanes);
      const auto y = hn::Load(kShorts, b + second + v * 2 * kLanes);
      add(parts[2 * v], hn::InterleaveLower(kShorts, x, y));
      add(parts[2 * v + 1], hn::InterleaveUpper(kShorts, x, y));
    }
  }
  // Interleaving has dealt the columns to the two vectors four at a time.
#pragma GCC unroll 8
  for (size_t v = 0; v < parts.size(); ++v) {
    std::array<int32_t, kLanes> lanes{};
    hn::StoreU(parts[v], kSums, lanes.data());
    for (size_t i = 0; i < kLanes; i += 4) {
      std::copy_n(&lanes[i], 4, sums + (v / 2) * 2 * kLanes + 2 * i + 4 * (v % 2));
    }
  }
}

#endif

template <size_t Lines>
HWY_INLINE void sumLines(size_t lines, std::span<const Pair> pairs, const int16_t* b,
                         int32_t* sums) {
  if constexpr (Lines > 1) {
    if (lines < Lines) return sumLines<Lines - 1>(lines, pairs, b, sums);
  }
  sumTile<Lines>(pairs, b, sums);
}

}  // namespace

void roundColumnsKernel(ConstView values, Row units, int16_t* rounded, size_t stride) {
  sumSquaresDown(values, units);
  std::vector<float> factors(units.size());
  for (size_t j = 0; j < units.size(); ++j) factors[j] = 1 / (units[j] = unitFor(units[j]));
  const hn::Rebind<int16_t, Floats> shorts;
  for (size_t i = 0; i < values.rows(); ++i) {
    eachVector(units.size(), [&](size_t j, const auto& read, const auto& /*write*/) HWY_ATTR {
      const auto some = hn::NearestInt(hn::Mul(read(&values[i][j]), read(&factors[j])));
      hn::StoreU(hn::DemoteTo(shorts, some), shorts, rounded + i * stride + j);
    });
  }
}

void multiplyRoundedKernel(ConstView a, const int16_t* b, size_t stride, ConstRow units, View out) {
  // Few enough that their pairs stay in the cache beside a tile of b.
  constexpr size_t kRowsAtOnce = 32;
  constexpr size_t kTileCols = kTileLines * Line::kSize;
  thread_local std::vector<Pair> pairs;
  std::array<RoundedRow, kRowsAtOnce> rows{};
  std::array<int32_t, kTileCols> sums{};
  for (size_t top = 0; top < a.rows(); top += kRowsAtOnce) {
    const size_t count = std::min(kRowsAtOnce, a.rows() - top);
    pairs.clear();
    for (size_t i = 0; i < count; ++i) rows[i] = addPairs(a[top + i], stride, pairs);
    for (size_t left = 0; left < units.size(); left += kTileCols) {
      const size_t cols = std::min(kTileCols, units.size() - left);
      for (size_t i = 0; i < count; ++i) {
        sumLines<kTileLines>(hwy::DivCeil(cols, Line::kSize),
                             std::span(pairs).subspan(rows[i].firstPair, rows[i].pairs), b + left,
                             sums.data());
        const Vector unit = splat(rows[i].unit);
        float* const to = &out[top + i][left];
        eachVector(cols, [&](size_t j, const auto& read, const auto& write) HWY_ATTR {
          const Vector sum = hn::ConvertTo(kFloats, hn::LoadU(kSums, &sums[j]));
          write(hn::Mul(hn::Mul(sum, unit), read(&units[left + j])), to + j);
        });
      }
    }
  }
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(roundColumnsKernel);
HWY_EXPORT(multiplyRoundedKernel);

// An odd number of lines, so that a column does not crowd into a few cache sets.
RoundedMatrix::RoundedMatrix(ConstView values)
    : cols_(values.cols()),
      linesPerRow_(hwy::DivCeil(cols_, Line::kSize) | 1U),
      lines_(std::max<size_t>(values.rows(), 1) * linesPerRow_),
      units_(cols_) {
  HWY_DYNAMIC_DISPATCH(roundColumnsKernel)
  (values, units_, lines_.front().numbers.data(), linesPerRow_ * Line::kSize);
}

Matrix RoundedMatrix::product(ConstView a) const {
  Matrix out = Matrix::uninitialized(a.rows(), cols_);
  if (cols_ == 0) return out;
  HWY_DYNAMIC_DISPATCH(multiplyRoundedKernel)
  (a, lines_.front().numbers.data(), linesPerRow_ * Line::kSize, units_, out);
  return out;
}

}  // namespace atlas
#endif
