#include "atlas/math/whitening.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/packed_symmetric.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

Matrix lowerHalfOfScatter(ConstView axes) {
  // Few enough that a pass stays in the cache.
  constexpr size_t kAxesAtOnce = 256;
  PackedSymmetric scatter(axes.cols());
  for (size_t first = 0; first < axes.rows(); first += kAxesAtOnce) {
    scatter.addProducts(axes.rowRange(first, std::min(kAxesAtOnce, axes.rows() - first)));
  }
  Matrix lower(axes.cols(), axes.cols());
  for (size_t i = 0; i < lower.rows(); ++i) std::ranges::copy(scatter.row(i), lower[i].begin());
  return lower;
}

}  // namespace

Whitening::Whitening(ConstView axes, float ridge) : fewAxes_(2 * axes.rows() < axes.cols()) {
  if (axes.rows() == 0) return;
  if (!fewAxes_) {
    Matrix lower = lowerHalfOfScatter(axes);
    factorCholesky(lower, ridge);
    Matrix inverse(axes.cols(), axes.cols());
    for (size_t i = 0; i < inverse.rows(); ++i) inverse[i][i] = std::sqrt(ridge);
    solveLower(lower, inverse);
    first_ = transposed(inverse);
    return;
  }
  // Andrews's square root (1968). With L · Lᵀ = axes · axesᵀ + ridge · I, it is
  // I − (L⁻¹ · axes)ᵀ · (L + √ridge · I)⁻¹ · axes.
  Matrix lower = product(axes, transposed(axes));
  factorCholesky(lower, ridge);
  Matrix solved(axes);
  solveLower(lower, solved);
  first_ = transposed(solved);
  for (size_t i = 0; i < lower.rows(); ++i) lower[i][i] += std::sqrt(ridge);
  second_ = Matrix(axes);
  solveLower(lower, second_);
  for (size_t i = 0; i < second_.rows(); ++i) scale(second_[i], -1, second_[i]);
}

Matrix Whitening::operator()(ConstView rows) const {
  Matrix out = fewAxes_ ? Matrix(rows) : Matrix::uninitialized(rows.rows(), rows.cols());
  if (first_.rows() == 0) return out;
  parallelRuns(rows.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    const ConstView some = rows.rowRange(first, count);
    if (fewAxes_)
      return multiplyAdd(product(some, first_), second_, out.view().rowRange(first, count));
    multiplyDense(some, first_, out.view().rowRange(first, count));
  });
  return out;
}

}  // namespace atlas
