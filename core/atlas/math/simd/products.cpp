// Matrix products. Highway compiles this file once per instruction set.
#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/products.cpp"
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

// A tile of sums fills the registers that its operands leave: 24 of 32, 12 of 16, and 8 where
// a product needs a register of its own for want of a fused multiply-add.
constexpr size_t kTileRows = kLanes >= 8 ? 6 : 4;
constexpr size_t kTileVectors = kLanes == 16 ? 4 : 2;
constexpr size_t kLoneVectors = 8;
// Rows that pass over one stripe of b while it is in the cache, and that stripe's size.
constexpr size_t kBlockRows = 24 * kTileRows;
constexpr size_t kStripeFloats = size_t{96} * 1024;

/// Rows of a that are multiplied together, and the columns in which one of them is not zero.
struct Group {
  size_t first;
  size_t rows;
  std::span<const uint32_t> columns;
};

struct Product {
  ConstView a;
  ConstView b;
  View out;
  bool add;
};

/// Writes the columns of `rows` that are not all zero. `found` has room for a vector more.
std::span<const uint32_t> usedColumns(ConstView rows, uint32_t* HWY_RESTRICT found) {
  const hn::RebindToUnsigned<Floats> indices;
  size_t count = 0;
  size_t k = 0;
  for (; k + kLanes <= rows.cols(); k += kLanes) {
    Vector bits = hn::LoadU(kFloats, rows.data() + k);
    for (size_t r = 1; r < rows.rows(); ++r) bits = hn::Or(bits, hn::LoadU(kFloats, &rows[r][k]));
    const auto used = hn::Ne(hn::BitCast(indices, bits), hn::Zero(indices));
    count += hn::CompressStore(hn::Iota(indices, k), used, indices, found + count);
  }
  for (; k < rows.cols(); ++k) found[count++] = static_cast<uint32_t>(k);
  return {found, count};
}

/// One tile of the product: the group's rows by the columns [begin, end) of b. Its last vector
/// is drawn back to end at `end`, and a b narrower than one vector is read in part.
template <size_t Rows, size_t Vectors, bool Narrow = false>
HWY_NOINLINE void tile(const Product& p, const Group& group, size_t begin, size_t end) {
  const size_t last = Narrow ? 0 : end - begin - kLanes;
  const auto at = [&](size_t v) { return v + 1 == Vectors ? last : v * kLanes; };
  const auto load = [&](const float* from) HWY_ATTR {
    return Narrow ? hn::LoadN(kFloats, from, end) : hn::LoadU(kFloats, from);
  };
  std::array<const float*, Rows> a{};
  std::array<std::array<Vector, Vectors>, Rows> sums;
#pragma GCC unroll 8
  for (size_t r = 0; r < Rows; ++r) {
    const size_t row = group.first + std::min(r, group.rows - 1);  // A short group repeats a row.
    a[r] = p.a[row].data();
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v) {
      sums[r][v] = p.add ? load(&p.out[row][begin + at(v)]) : hn::Zero(kFloats);
    }
  }
  const float* const b = p.b.data() + begin;
  const size_t stride = p.b.stride();
  for (const size_t k : group.columns) {
    std::array<Vector, Vectors> weights;
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v) weights[v] = load(b + k * stride + at(v));
#pragma GCC unroll 8
    for (size_t r = 0; r < Rows; ++r) {
      const Vector value = hn::Set(kFloats, a[r][k]);
#pragma GCC unroll 8
      for (size_t v = 0; v < Vectors; ++v) sums[r][v] = hn::MulAdd(value, weights[v], sums[r][v]);
    }
  }
#pragma GCC unroll 8
  for (size_t r = 0; r < Rows; ++r) {
    float* const out = &p.out[group.first + std::min(r, group.rows - 1)][begin];
    if constexpr (Narrow) {
      hn::StoreN(sums[r][0], kFloats, out, end);
    } else {
#pragma GCC unroll 8
      for (size_t v = 0; v < Vectors; ++v) hn::StoreU(sums[r][v], kFloats, out + at(v));
    }
  }
}

template <size_t Rows, size_t Vectors>
void tileOfWidth(size_t vectors, const Product& p, const Group& group, size_t begin, size_t end) {
  if (vectors == Vectors) return tile<Rows, Vectors>(p, group, begin, end);
  if constexpr (Vectors > 1) tileOfWidth<Rows, Vectors - 1>(vectors, p, group, begin, end);
}

/// Covers [begin, end) with tiles of nearly equal width. The widest comes last, so that a vector
/// drawn back overlaps its own tile only.
template <size_t Rows, size_t Vectors>
void sweep(const Product& p, const Group& group, size_t begin, size_t end) {
  if (end < kLanes) return tile<Rows, 1, true>(p, group, begin, end);
  size_t vectors = hwy::DivCeil(end - begin, kLanes);
  for (size_t tiles = hwy::DivCeil(vectors, Vectors); tiles > 0; --tiles) {
    const size_t width = vectors / tiles;
    const size_t next = std::min(end, begin + width * kLanes);
    tileOfWidth<Rows, Vectors>(width, p, group, begin, next);
    begin = next;
    vectors -= width;
  }
}

/// Rows share the loads of b, but then skip only the zeros they have in common. Narrow vectors
/// are not held up by loads, so there a sparse row does better alone.
void groupRows(ConstView a, size_t first, size_t end, std::vector<Group>& groups) {
  thread_local std::vector<uint32_t> columns;
  columns.resize(std::max(columns.size(), (end - first) * a.cols() + kLanes));
  uint32_t* next = columns.data();
  groups.clear();
  while (first < end) {
    Group group{first, end - first < 3 ? 1 : std::min(kTileRows, end - first), {}};
    if constexpr (kLanes <= 4) {
      group.columns = usedColumns(a.rowRange(first, 1), next);
      if (5 * group.columns.size() < 3 * a.cols()) group.rows = 1;
    }
    if (kLanes > 4 || group.rows > 1)
      group.columns = usedColumns(a.rowRange(first, group.rows), next);
    groups.push_back(group);
    next += group.columns.size();
    first += group.rows;
  }
}

template <size_t Rows, size_t Cols>
HWY_INLINE void dotTile(ConstView a, size_t i, ConstView b, size_t j, View out) {
  std::array<const float*, Rows> left{};
  std::array<const float*, Cols> right{};
  for (size_t r = 0; r < Rows; ++r) left[r] = a[std::min(i + r, a.rows() - 1)].data();
  for (size_t c = 0; c < Cols; ++c) right[c] = b[std::min(j + c, b.rows() - 1)].data();
  std::array<Vector, Rows * Cols> sums;
  sums.fill(hn::Zero(kFloats));
  const auto step = [&](const auto& load) HWY_ATTR {
#pragma GCC unroll 4
    for (size_t r = 0; r < Rows; ++r) {
      const Vector value = load(left[r]);
#pragma GCC unroll 4
      for (size_t c = 0; c < Cols; ++c) {
        sums[r * Cols + c] = hn::MulAdd(value, load(right[c]), sums[r * Cols + c]);
      }
    }
  };
  size_t k = 0;
  for (; k + kLanes <= a.cols(); k += kLanes) {
    step([k](const float* row) HWY_ATTR { return hn::LoadU(kFloats, row + k); });
  }
  if (const size_t rest = a.cols() - k; rest > 0) {
    step([k, rest](const float* row) HWY_ATTR { return hn::LoadN(kFloats, row + k, rest); });
  }
#pragma GCC unroll 16
  for (size_t n = 0; n < Rows * Cols; ++n) {
    const size_t row = i + n / Cols;
    const size_t col = j + n % Cols;
    if (row < a.rows() && col < b.rows()) out[row][col] = hn::ReduceSum(kFloats, sums[n]);
  }
}

}  // namespace

void multiplyKernel(ConstView a, ConstView b, View out, bool add) {
  if (b.cols() == 0 || (a.cols() == 0 && add)) return;
  if (a.cols() == 0) return fill(out, 0);
  const Product p{a, b, out, add};
  constexpr size_t kUnit = kLoneVectors * kLanes;
  const size_t stripe = std::max<size_t>(1, kStripeFloats / a.cols() / kUnit) * kUnit;
  thread_local std::vector<Group> groups;
  for (size_t first = 0; first < a.rows(); first += kBlockRows) {
    groupRows(a, first, std::min(a.rows(), first + kBlockRows), groups);
    for (size_t begin = 0, end = 0; begin < b.cols(); begin = end) {
      end = begin + stripe + kUnit / 2 > b.cols() ? b.cols() : begin + stripe;
      for (const Group& group : groups) {
        if (group.rows == 1) {
          sweep<1, kLoneVectors>(p, group, begin, end);
        } else {
          sweep<kTileRows, kTileVectors>(p, group, begin, end);
        }
      }
    }
  }
}

void multiplyTransposedKernel(ConstView a, ConstView b, View out, bool symmetric) {
  constexpr size_t kCols = kLanes == 16 ? 4 : 2;
  for (size_t i = 0; i < a.rows(); i += 4) {
    const size_t cols = symmetric ? std::min(i + 4, b.rows()) : b.rows();
    for (size_t j = 0; j < cols; j += kCols) dotTile<4, kCols>(a, i, b, j, out);
  }
  if (!symmetric) return;
  for (size_t i = 0; i < a.rows(); ++i) {
    for (size_t j = 0; j < i; ++j) out[j][i] = out[i][j];
  }
}

void transposeKernel(ConstView a, View out) {
  size_t rows = 0;
  size_t cols = 0;
#if HWY_TARGET != HWY_SCALAR
  const hn::Full128<float> four;
  const hn::Full128<uint64_t> halves;
  rows = a.rows() / 4 * 4;
  cols = a.cols() / 4 * 4;
  // Sixteen rows at a time fill whole cache lines of the output.
  for (size_t top = 0; top < rows; top += 16) {
    for (size_t j = 0; j < cols; j += 4) {
      for (size_t i = top; i < std::min(rows, top + 16); i += 4) {
        for (size_t half = 0; half < 2; ++half) {
          const auto pairs = [&](size_t row) HWY_ATTR {
            const auto x = hn::LoadU(four, &a[row][j]);
            const auto y = hn::LoadU(four, &a[row + 1][j]);
            return hn::BitCast(halves, half == 0 ? hn::InterleaveLower(four, x, y)
                                                 : hn::InterleaveUpper(four, x, y));
          };
          const auto upper = pairs(i);
          const auto lower = pairs(i + 2);
          hn::StoreU(hn::BitCast(four, hn::InterleaveLower(halves, upper, lower)), four,
                     &out[j + 2 * half][i]);
          hn::StoreU(hn::BitCast(four, hn::InterleaveUpper(halves, upper, lower)), four,
                     &out[j + 2 * half + 1][i]);
        }
      }
    }
  }
#endif
  for (size_t i = 0; i < a.rows(); ++i) {
    for (size_t j = i < rows ? cols : 0; j < a.cols(); ++j) out[j][i] = a[i][j];
  }
}

const char* instructionSetKernel() { return hwy::TargetName(HWY_TARGET); }

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(multiplyKernel);
HWY_EXPORT(multiplyTransposedKernel);
HWY_EXPORT(transposeKernel);
HWY_EXPORT(instructionSetKernel);

void multiply(ConstView a, ConstView b, View out) {
  HWY_DYNAMIC_DISPATCH(multiplyKernel)(a, b, out, false);
}
void multiplyAdd(ConstView a, ConstView b, View out) {
  HWY_DYNAMIC_DISPATCH(multiplyKernel)(a, b, out, true);
}
void multiplyTransposed(ConstView a, ConstView b, View out) {
  HWY_DYNAMIC_DISPATCH(multiplyTransposedKernel)(a, b, out, false);
}
void gram(ConstView a, View out) {
  HWY_DYNAMIC_DISPATCH(multiplyTransposedKernel)(a, a, out, true);
}
void transpose(ConstView a, View out) { HWY_DYNAMIC_DISPATCH(transposeKernel)(a, out); }
const char* instructionSet() { return HWY_DYNAMIC_DISPATCH(instructionSetKernel)(); }

}  // namespace atlas
#endif
