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

constexpr hn::RebindToSigned<Floats> kInts;
using Ints = hn::Vec<decltype(kInts)>;
constexpr size_t kSumVectors = 8;
constexpr size_t kTileCols = kSumVectors * kLanes;
// A deep tile of b is cut into slabs, which stay in the first-level cache while all rows pass.
constexpr size_t kSlabPairs = std::max<size_t>(6144 / kTileCols, 64);

// Rows and columns are scaled to this length. No sum of their products can then overflow 32 bits.
constexpr float kLength = 32'760;

float unitFor(float squaredLength) { return std::max(std::sqrt(squaredLength), 1e-18F) / kLength; }

/// Rounds both, and puts them side by side in each lane.
HWY_INLINE Ints paired(Vector first, Vector second) {
  const hn::RebindToUnsigned<Floats> bits;
  const auto upper = hn::ShiftLeft<16>(hn::BitCast(bits, hn::NearestInt(second)));
  return hn::Or(hn::And(hn::NearestInt(first), hn::Set(kInts, 0xFFFF)), hn::BitCast(kInts, upper));
}

HWY_INLINE Ints pairProducts(Ints a, Ints b) {
#if HWY_TARGET == HWY_SCALAR
  const int32_t x = hn::GetLane(a);
  const int32_t y = hn::GetLane(b);
  return hn::Set(kInts, static_cast<int16_t>(x) * static_cast<int16_t>(y) + (x >> 16) * (y >> 16));
#else
  const hn::Repartition<int16_t, Floats> shorts;
  return hn::WidenMulPairwiseAdd(kInts, hn::BitCast(shorts, a), hn::BitCast(shorts, b));
#endif
}

/// A row of a, rounded.
struct PairedRow {
  const int32_t* pairs;
  std::span<const uint32_t> used;  ///< The pairs that are not 0.
  float unit;
};

/// `pairs` and `used` have room for a vector more than there are pairs.
PairedRow pairUp(ConstRow row, int32_t* HWY_RESTRICT pairs, uint32_t* HWY_RESTRICT used) {
  const float unit = unitFor(squaredNorm(row));
  const Vector factor = splat(1 / unit);
  std::array<float, 2 * kLanes> last{};
  size_t count = 0;
  for (size_t k = 0; k < row.size(); k += last.size()) {
    const float* from = &row[k];
    if (k + last.size() > row.size()) {
      std::ranges::copy(row.subspan(k), last.begin());
      from = last.data();
    }
    Vector first;
    Vector second;
    hn::LoadInterleaved2(kFloats, from, first, second);
    const Ints some = paired(hn::Mul(first, factor), hn::Mul(second, factor));
    hn::StoreU(some, kInts, pairs + k / 2);
    count += storeIndices(k / 2, hn::Ne(some, hn::Zero(kInts)), used + count);
  }
  return {pairs, {used, count}, unit};
}

/// The columns of b that one tile covers.
struct Columns {
  const int32_t* pairs;
  size_t stride;
  const float* units;
  size_t count;
  size_t depth;  ///< The pairs of rows from here on are 0.
  size_t top;    ///< The slab of pairs to add now, up to `bottom`.
  size_t bottom;
};

/// What a row carries from one slab to the next.
struct Carry {
  std::array<Ints, kSumVectors> sums;
  std::span<const uint32_t> used;
};

template <size_t Vectors>
HWY_NOINLINE void sumTile(const PairedRow& row, const Columns& b, Carry& carry, float* out) {
  std::array<Ints, Vectors> sums;
#pragma GCC unroll 8
  for (size_t v = 0; v < Vectors; ++v) sums[v] = b.top == 0 ? hn::Zero(kInts) : carry.sums[v];
  const std::span<const uint32_t> used = b.top == 0 ? row.used : carry.used;
  const size_t stride = b.stride;
  const size_t bottom = b.bottom;
  auto next = used.begin();
  for (; next != used.end() && *next < bottom; ++next) {
    const size_t k = *next;
    const Ints factors = hn::Set(kInts, row.pairs[k]);
    const int32_t* const from = b.pairs + k * stride;
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v)
      sums[v] = hn::Add(sums[v], pairProducts(hn::Load(kInts, from + v * kLanes), factors));
  }
  if (bottom < b.depth) {
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v) carry.sums[v] = sums[v];
    carry.used = {next, used.end()};
    return;
  }
  const Vector unit = splat(row.unit);
  const size_t whole = (Vectors - 1) * kLanes;
#pragma GCC unroll 8
  for (size_t v = 0; v + 1 < Vectors; ++v) {
    const Vector sum = hn::Mul(hn::ConvertTo(kFloats, sums[v]), unit);
    store(hn::Mul(sum, load(b.units + v * kLanes)), out + v * kLanes);
  }
  const Vector sum = hn::Mul(hn::ConvertTo(kFloats, sums.back()), unit);
  eachVector(b.count - whole, [&](size_t /*first*/, const auto& read, const auto& write) HWY_ATTR {
    write(hn::Mul(sum, read(b.units + whole)), out + whole);
  });
}

template <size_t Vectors>
HWY_INLINE void sumColumns(const PairedRow& row, const Columns& b, Carry& carry, float* out) {
  if constexpr (Vectors > 1) {
    if (b.count <= (Vectors - 1) * kLanes) return sumColumns<Vectors - 1>(row, b, carry, out);
  }
  sumTile<Vectors>(row, b, carry, out);
}

}  // namespace

void roundColumnsKernel(ConstView values, Row units, int32_t* pairs, size_t stride) {
  sumSquaresDown(values, units);
  std::vector<float> factors(units.size());
  for (size_t j = 0; j < units.size(); ++j) factors[j] = 1 / (units[j] = unitFor(units[j]));
  for (size_t i = 0; i < values.rows(); i += 2) {
    eachVector(units.size(), [&](size_t j, const auto& read, const auto& /*write*/) HWY_ATTR {
      const Vector factor = read(&factors[j]);
      const Vector second = i + 1 < values.rows() ? read(&values[i + 1][j]) : hn::Zero(kFloats);
      hn::Store(paired(hn::Mul(read(&values[i][j]), factor), hn::Mul(second, factor)), kInts,
                pairs + i / 2 * stride + j);
    });
  }
}

void multiplyRoundedKernel(ConstView a, const int32_t* b, size_t stride, ConstRow units,
                           const uint32_t* depths, View out) {
  // Few enough that their pairs stay in the cache beside a tile of b.
  constexpr size_t kRowsAtOnce = 24;
  const size_t room = a.cols() / 2 + 2 * kLanes;
  thread_local std::vector<int32_t> pairs;
  thread_local std::vector<uint32_t> used;
  used.resize(std::max(used.size(), std::min(kRowsAtOnce, a.rows()) * room));
  pairs.resize(used.size());
  std::array<PairedRow, kRowsAtOnce> rows;
  std::array<Carry, kRowsAtOnce> carries;
  for (size_t top = 0; top < a.rows(); top += kRowsAtOnce) {
    const size_t count = std::min(kRowsAtOnce, a.rows() - top);
    for (size_t i = 0; i < count; ++i)
      rows[i] = pairUp(a[top + i], &pairs[i * room], &used[i * room]);
    for (size_t left = 0; left < out.cols(); left += kTileCols) {
      constexpr size_t kLine = RoundedMatrix::Line::kColumns;
      const size_t cols = std::min(kTileCols, out.cols() - left);
      // At least 1, so that columns of zeros are written too.
      const size_t depth = std::max<size_t>(
          *std::max_element(depths + left / kLine, depths + hwy::DivCeil(left + cols, kLine)), 1);
      const size_t slab = count > 1 ? kSlabPairs : depth;
      for (size_t from = 0; from < depth; from += slab) {
        const Columns some{
            b + left, stride, &units[left], cols, depth, from, std::min(from + slab, depth)};
        for (size_t i = 0; i < count; ++i)
          sumColumns<kSumVectors>(rows[i], some, carries[i], &out[top + i][left]);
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
    : linesPerPair_(hwy::DivCeil(values.cols(), Line::kColumns) | 1U),
      lines_(std::max<size_t>((values.rows() + 1) / 2, 1) * linesPerPair_),
      depths_(linesPerPair_),
      units_(values.cols()) {
  HWY_DYNAMIC_DISPATCH(roundColumnsKernel)
  (values, units_, lines_.front().pairs.data(), linesPerPair_ * Line::kColumns);
  for (size_t line = 0; line < linesPerPair_; ++line) {
    size_t depth = lines_.size() / linesPerPair_;
    while (depth > 0 && lines_[(depth - 1) * linesPerPair_ + line] == Line()) --depth;
    depths_[line] = static_cast<uint32_t>(depth);
  }
}

void RoundedMatrix::multiply(ConstView a, View out) const {
  if (out.cols() == 0) return;
  HWY_DYNAMIC_DISPATCH(multiplyRoundedKernel)
  (a, lines_.front().pairs.data(), linesPerPair_ * Line::kColumns, units_, depths_.data(), out);
}

}  // namespace atlas
#endif
