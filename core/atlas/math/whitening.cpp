#include "atlas/math/whitening.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/packed_symmetric.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr size_t kWhiteningStripe = 64;

Matrix lowerHalfOfScatter(std::span<const Matrix> parts) {
  // Few enough that a pass stays in the cache.
  constexpr size_t kAxesAtOnce = 192;
  const size_t width = parts.front().cols();
  PackedSymmetric scatter(width);
  Matrix some;
  for (const Matrix& part : parts) {
    some.append(part);
    if (some.rows() < kAxesAtOnce && &part != &parts.back()) continue;
    scatter.addProducts(some);
    some.truncate(0);
  }
  Matrix lower(width, width);
  for (size_t i = 0; i < width; ++i) std::ranges::copy(scatter.row(i), lower[i].begin());
  return lower;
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
  stripes_.resize((size + kWhiteningStripe - 1) / kWhiteningStripe);
  // The inverse is a lower triangle too, so each stripe of its columns starts at the diagonal.
  parallelFor(stripes_.size(), [&](size_t stripe) {
    const size_t top = stripe * kWhiteningStripe;
    const size_t rest = size - top;
    solveLower(lower.view().rowRange(top, rest).colRange(top, rest),
               inverse.view().rowRange(top, rest).colRange(top, std::min(kWhiteningStripe, rest)));
  });
  for (size_t top = 0; Matrix& stripe : stripes_) {
    const size_t count = std::min(kWhiteningStripe, size - top);
    stripe = transposed(inverse.view().rowRange(top, count).colRange(0, top + count));
    top += count;
  }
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
  Matrix out = stripes_.empty() ? Matrix(rows) : Matrix::uninitialized(rows.rows(), rows.cols());
  parallelRuns(rows.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    const ConstView some = rows.rowRange(first, count);
    const View to = out.view().rowRange(first, count);
    if (first_.rows() > 0) multiplyAdd(product(some, first_), second_, to);
    for (const Matrix& stripe : stripes_) {
      multiplyDense(some.colRange(0, stripe.rows()), stripe,
                    to.colRange(stripe.rows() - stripe.cols(), stripe.cols()));
    }
  });
  return out;
}

}  // namespace atlas
