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

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

// A tile of sums fills the registers that its operands leave: 24 of 32, 12 of 16, and 8 where
// a product needs a register of its own for want of a fused multiply-add.
constexpr size_t kTileRows = kLanes >= 8 ? 6 : 4;
constexpr size_t kTileVectors = kLanes == 16 ? 4 : 2;
constexpr size_t kLoneVectors = 8;
// Rows that pass over one stripe of b while it is in the cache, and that stripe's size.
constexpr size_t kBlockRows = 24 * kTileRows;
constexpr size_t kStripeFloats = size_t{64} * 1024;
constexpr size_t kSlabRows = std::max<size_t>(6144 / (kLoneVectors * kLanes), 64);
// Of a product by a lone row, in tenths of one in a tile. Narrow vectors wait less for loads.
constexpr size_t kCostAlone = kLanes <= 4 ? 12 : 16;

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
    Vector bits = load(rows.data() + k);
    for (size_t r = 1; r < rows.rows(); ++r) bits = hn::Or(bits, load(&rows[r][k]));
    const auto used = hn::Ne(hn::BitCast(indices, bits), hn::Zero(indices));
    count += storeIndices(k, used, found + count);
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
  const auto read = [&](const float* from)
                        HWY_ATTR { return Narrow ? hn::LoadN(kFloats, from, end) : load(from); };
  std::array<const float*, Rows> a{};
  std::array<std::array<Vector, Vectors>, Rows> sums;
#pragma GCC unroll 8
  for (size_t r = 0; r < Rows; ++r) {
    const size_t row = group.first + std::min(r, group.rows - 1);  // A short group repeats a row.
    a[r] = p.a[row].data();
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v) {
      sums[r][v] = p.add ? read(&p.out[row][begin + at(v)]) : hn::Zero(kFloats);
    }
  }
  const float* const b = p.b.data() + begin;
  const size_t stride = p.b.stride();
  for (const size_t k : group.columns) {
    std::array<Vector, Vectors> weights;
#pragma GCC unroll 8
    for (size_t v = 0; v < Vectors; ++v) weights[v] = read(b + k * stride + at(v));
#pragma GCC unroll 8
    for (size_t r = 0; r < Rows; ++r) {
      const Vector value = splat(a[r][k]);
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
HWY_INLINE void tileOfWidth(const Product& p, const Group& group, size_t begin, size_t end) {
  if constexpr (Vectors > 1) {
    if (end - begin <= (Vectors - 1) * kLanes)
      return tileOfWidth<Rows, Vectors - 1>(p, group, begin, end);
  } else {
    if (end < kLanes) return tile<Rows, 1, true>(p, group, begin, end);
  }
  tile<Rows, Vectors>(p, group, begin, end);
}

/// Covers [begin, end) with runs of nearly equal width. The widest comes last, so that a vector
/// drawn back overlaps its own tile only.
template <size_t Vectors, typename Visit>
HWY_INLINE void sweep(size_t begin, size_t end, const Visit& visit) {
  const size_t vectors = hwy::DivCeil(end - begin, kLanes);
  const size_t tiles = hwy::DivCeil(vectors, Vectors);
  const size_t width = vectors / tiles;
  const size_t narrow = tiles - vectors % tiles;
  for (size_t i = 0; i < tiles; ++i) {
    const size_t next = std::min(end, begin + (i < narrow ? width : width + 1) * kLanes);
    visit(begin, next);
    begin = next;
  }
}

/// Rows of a that pass over b together, while it is in the cache.
class Block {
 public:
  void multiply(const Product& p) {
    columns_.resize(std::max(columns_.size(), p.a.rows() * p.a.cols() + kLanes));
    groups_.clear();
    if (betterAlone(p.a)) {
      multiplyAlone(p);
    } else {
      multiplyTogether(p);
    }
  }

 private:
  /// Rows share the loads of b, but then skip only the zeros that they have in common.
  bool betterAlone(ConstView a) {
    if (a.rows() < 3) return true;
    const ConstView sample = a.rowRange(0, std::min(kTileRows, a.rows()));
    size_t alone = 0;
    for (size_t r = 0; r < sample.rows(); ++r) {
      alone += usedColumns(sample.rowRange(r, 1), columns_.data()).size();
    }
    return kCostAlone * alone < 10 * kTileRows * usedColumns(sample, columns_.data()).size();
  }

  void multiplyTogether(const Product& p) {
    uint32_t* next = columns_.data();
    for (size_t first = 0; first < p.a.rows(); first += kTileRows) {
      const size_t rows = std::min(kTileRows, p.a.rows() - first);
      groups_.push_back({first, rows, usedColumns(p.a.rowRange(first, rows), next)});
      next += groups_.back().columns.size();
    }
    constexpr size_t kUnit = kLoneVectors * kLanes;
    const size_t stripe = std::max<size_t>(1, kStripeFloats / p.a.cols() / kUnit) * kUnit;
    for (size_t begin = 0, end = 0; begin < p.b.cols(); begin = end) {
      end = begin + stripe + kUnit / 2 > p.b.cols() ? p.b.cols() : begin + stripe;
      for (const Group& group : groups_) {
        sweep<kTileVectors>(begin, end, [&](size_t from, size_t to) HWY_ATTR {
          if (group.rows <= kTileRows / 2) {
            tileOfWidth<kTileRows / 2, kTileVectors>(p, group, from, to);
          } else {
            tileOfWidth<kTileRows, kTileVectors>(p, group, from, to);
          }
        });
      }
    }
  }

  /// A lone row loads a vector of b for every product, so b is cut into slabs that stay in the
  /// first-level cache while all rows pass.
  void multiplyAlone(const Product& p) {
    const size_t depth = p.a.rows() < 8 ? p.a.cols() : kSlabRows;
    for (size_t top = 0; top < p.a.cols(); top += depth) {
      const size_t count = std::min(depth, p.a.cols() - top);
      const Product slab{p.a.colRange(top, count), p.b.rowRange(top, count), p.out,
                         p.add || top > 0};
      uint32_t* next = columns_.data();
      groups_.clear();
      for (size_t row = 0; row < p.a.rows(); ++row) {
        groups_.push_back({row, 1, usedColumns(slab.a.rowRange(row, 1), next)});
        next += groups_.back().columns.size();
      }
      sweep<kLoneVectors>(0, p.b.cols(), [&](size_t from, size_t to) HWY_ATTR {
        for (const Group& group : groups_) tileOfWidth<1, kLoneVectors>(slab, group, from, to);
      });
    }
  }

  std::vector<uint32_t> columns_;
  std::vector<Group> groups_;
};

template <size_t Rows, size_t Cols>
HWY_INLINE void dotTile(ConstView a, size_t i, ConstView b, size_t j, View out) {
  std::array<const float*, Rows> left{};
  std::array<const float*, Cols> right{};
  for (size_t r = 0; r < Rows; ++r) left[r] = a[std::min(i + r, a.rows() - 1)].data();
  for (size_t c = 0; c < Cols; ++c) right[c] = b[std::min(j + c, b.rows() - 1)].data();
  std::array<Vector, Rows * Cols> sums;
  sums.fill(hn::Zero(kFloats));
  const auto step = [&](const auto& read) HWY_ATTR {
    std::array<Vector, Cols> others;
#pragma GCC unroll 4
    for (size_t c = 0; c < Cols; ++c) others[c] = read(right[c]);
#pragma GCC unroll 4
    for (size_t r = 0; r < Rows; ++r) {
      const Vector value = read(left[r]);
#pragma GCC unroll 4
      for (size_t c = 0; c < Cols; ++c) {
        sums[r * Cols + c] = hn::MulAdd(value, others[c], sums[r * Cols + c]);
      }
    }
  };
  size_t k = 0;
  for (; k + kLanes <= a.cols(); k += kLanes) {
    step([k](const float* row) HWY_ATTR { return load(row + k); });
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
  thread_local Block block;
  for (size_t first = 0; first < a.rows(); first += kBlockRows) {
    const size_t rows = std::min(kBlockRows, a.rows() - first);
    block.multiply({a.rowRange(first, rows), b, out.rowRange(first, rows), add});
  }
}

void multiplyDenseKernel(ConstView a, ConstView b, View out) {
  if (b.cols() == 0) return;
  if (a.cols() == 0) return fill(out, 0);
  thread_local std::vector<uint32_t> all;
  while (all.size() < a.cols()) all.push_back(static_cast<uint32_t>(all.size()));
  const Product p{a, b, out, false};
  if (a.rows() <= 2) {
    return sweep<kLoneVectors>(0, b.cols(), [&](size_t from, size_t to) HWY_ATTR {
      for (size_t row = 0; row < a.rows(); ++row)
        tileOfWidth<1, kLoneVectors>(p, {row, 1, {all.data(), a.cols()}}, from, to);
    });
  }
  sweep<kTileVectors>(0, b.cols(), [&](size_t from, size_t to) HWY_ATTR {
    for (size_t first = 0; first < a.rows(); first += kTileRows) {
      const Group group{first, std::min(kTileRows, a.rows() - first), {all.data(), a.cols()}};
      if (group.rows <= kTileRows / 2) {
        tileOfWidth<kTileRows / 2, kTileVectors>(p, group, from, to);
      } else {
        tileOfWidth<kTileRows, kTileVectors>(p, group, from, to);
      }
    }
  });
}

void multiplyTransposedKernel(ConstView a, ConstView b, View out, bool symmetric) {
  constexpr size_t kCols = kLanes == 16 ? 4 : kLanes == 8 ? 3 : 2;
  for (size_t i = 0; i < a.rows(); i += 4) {
    const size_t cols = symmetric ? std::min(i + 4, b.rows()) : b.rows();
    if (const size_t left = a.rows() - i; left == 1) {
      for (size_t j = 0; j < cols; j += 4) dotTile<1, 4>(a, i, b, j, out);
    } else if (left == 2) {
      for (size_t j = 0; j < cols; j += kCols) dotTile<2, kCols>(a, i, b, j, out);
    } else {
      for (size_t j = 0; j < cols; j += kCols) dotTile<4, kCols>(a, i, b, j, out);
    }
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
HWY_EXPORT(multiplyDenseKernel);
HWY_EXPORT(multiplyTransposedKernel);
HWY_EXPORT(transposeKernel);
HWY_EXPORT(instructionSetKernel);

void multiply(ConstView a, ConstView b, View out) {
  HWY_DYNAMIC_DISPATCH(multiplyKernel)(a, b, out, false);
}
void multiplyDense(ConstView a, ConstView b, View out) {
  HWY_DYNAMIC_DISPATCH(multiplyDenseKernel)(a, b, out);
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
