#include "atlas/math/whitening.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr size_t kWhiteningStripe = 64;

size_t stripesOf(size_t size) { return (size + kWhiteningStripe - 1) / kWhiteningStripe; }

/// Adds axesᵀ · axes, at least to the lower half. Its rounding is far under any ridge.
void addScatter(ConstView axes, View scatter) {
  const Matrix columns = transposed(axes);
  const RoundedMatrix rounded(axes);
  const size_t stripes = stripesOf(scatter.rows());
  parallelFor(stripes, [&](size_t fromLast) {
    const size_t top = (stripes - 1 - fromLast) * kWhiteningStripe;
    const size_t count = std::min(kWhiteningStripe, scatter.rows() - top);
    Matrix sums = Matrix::uninitialized(count, top + count);
    rounded.multiply(columns.view().rowRange(top, count), sums);
    for (size_t i = 0; i < count; ++i) addScaled(scatter[top + i].first(top + count), 1, sums[i]);
  });
}

Matrix lowerHalfOfScatter(std::span<const Matrix> parts) {
  // Few enough that a pass stays in the cache.
  constexpr size_t kAxesAtOnce = 128;
  const size_t width = parts.front().cols();
  Matrix scatter(width, width);
  Matrix some;
  for (const Matrix& part : parts) {
    some.append(part);
    if (some.rows() < kAxesAtOnce && &part != &parts.back()) continue;
    addScatter(some, scatter);
    some.truncate(0);
  }
  return scatter;
}

}  // namespace

Whitening::Whitening(std::span<const Matrix> parts, float ridge) {
  size_t count = 0;
  for (const Matrix& part : parts) count += part.rows();
  if (count == 0) return;
  if (2 * count >= parts.front().cols()) {
    fitMany(parts, ridge);
    return;
  }
  Matrix axes;
  for (const Matrix& part : parts) axes.append(part);
  fitFew(axes, ridge);
}

void Whitening::fitMany(std::span<const Matrix> parts, float ridge) {
  Matrix lower = lowerHalfOfScatter(parts);
  factorCholesky(lower, ridge);
  const size_t size = lower.rows();
  Matrix inverse(size, size);
  for (size_t i = 0; i < size; ++i) inverse[i][i] = std::sqrt(ridge);
  // The inverse is a lower triangle too, so each stripe of its columns starts at the diagonal.
  parallelFor(stripesOf(size), [&](size_t stripe) {
    const size_t top = stripe * kWhiteningStripe;
    const size_t rest = size - top;
    solveLower(lower.view().rowRange(top, rest).colRange(top, rest),
               inverse.view().rowRange(top, rest).colRange(top, std::min(kWhiteningStripe, rest)));
  });
  transpose(inverse, lower);
  triangle_ = RoundedMatrix(lower);
}

/// Andrews's square root (1968). With L · Lᵀ = axes · axesᵀ + ridge · I, it is
/// I − (L⁻¹ · axes)ᵀ · (L + √ridge · I)⁻¹ · axes.
void Whitening::fitFew(ConstView axes, float ridge) {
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
  Matrix out =
      triangle_.cols() == 0 ? Matrix(rows) : Matrix::uninitialized(rows.rows(), rows.cols());
  parallelRuns(rows.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    const ConstView some = rows.rowRange(first, count);
    const View to = out.view().rowRange(first, count);
    if (first_.rows() > 0) multiplyAdd(product(some, first_), second_, to);
    if (triangle_.cols() > 0) triangle_.multiply(some, to);
  });
  return out;
}

}  // namespace atlas
