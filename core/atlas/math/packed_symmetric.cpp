#include "atlas/math/packed_symmetric.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// Columns of a product at a time: few enough for its operands to stay in the cache.
constexpr size_t kStripe = 256;

size_t topOf(const Matrix& band) { return band.cols() - band.rows(); }

/// out += a · b, a stripe of a's columns at a time.
void multiplyAddDeep(ConstView a, ConstView b, View out) {
  for (size_t first = 0; first < a.cols(); first += kStripe) {
    const size_t count = std::min(kStripe, a.cols() - first);
    multiplyAdd(a.colRange(first, count), b.rowRange(first, count), out);
  }
}

Matrix negated(Matrix values) {
  for (size_t i = 0; i < values.rows(); ++i) scale(values[i], -1, values[i]);
  return values;
}

/// Turns the lower half of square + ridge · I = L·Lᵀ into L⁻¹.
void invertFactor(View square, float ridge) {
  Matrix lower(square);
  factorCholesky(lower, ridge);
  for (size_t i = 0; i < square.rows(); ++i) {
    std::ranges::fill(square[i], 0.0F);
    square[i][i] = 1;
    for (size_t j = 0; j < i; ++j) addScaled(square[i], -lower[i][j], square[j]);
    scale(square[i], 1 / lower[i][i], square[i]);
  }
}

}  // namespace

PackedSymmetric::PackedSymmetric(size_t size) : size_(size) {
  for (size_t top = 0; top < size; top += kBand) {
    bands_.emplace_back(std::min(kBand, size - top), std::min(top + kBand, size));
  }
}

double PackedSymmetric::trace() const {
  double sum = 0;
  for (size_t i = 0; i < size_; ++i) sum += row(i).back();
  return sum;
}

void PackedSymmetric::addProducts(ConstView rows, float factor) {
  if (rows.rows() == 0) return;
  const Matrix columns = transposed(rows);
  parallelFor(bands_.size(), [&](size_t stripe) {
    const size_t first = topOf(bands_[stripe]);
    const Matrix right(rows.colRange(first, bands_[stripe].rows()));
    // Summed apart, since small terms lose their digits when added one by one to a large sum.
    Matrix sums;
    for (Matrix& band : std::span(bands_).subspan(stripe)) {
      sums.reshape(band.rows(), right.cols());
      multiply(columns.view().rowRange(topOf(band), band.rows()), right, sums);
      for (size_t i = 0; i < band.rows(); ++i) {
        addScaled(band[i].subspan(first, right.cols()), factor, sums[i]);
      }
    }
  });
}

void PackedSymmetric::add(const PackedSymmetric& other) {
  for (size_t i = 0; i < size_; ++i) addScaled(row(i), 1, other.row(i));
}

Matrix PackedSymmetric::times(ConstView rows) const {
  Matrix out(rows.rows(), size_);
  for (const Matrix& band : bands_) {
    const size_t top = topOf(band);
    Matrix column = transposed(band);
    for (size_t i = 0; i < band.rows(); ++i) {
      std::ranges::copy(band[i].subspan(top, i), column[top + i].begin());
    }
    parallelRuns(rows.rows(), kBand, [&](size_t first, size_t count) {
      const ConstView some = rows.rowRange(first, count);
      const View sums = out.view().rowRange(first, count);
      multiplyAddDeep(some.colRange(0, band.cols()), column, sums.colRange(top, band.rows()));
      multiplyAdd(some.colRange(top, band.rows()), band.view().colRange(0, top),
                  sums.colRange(0, top));
    });
  }
  return out;
}

/// Leaves L, but with each square on the diagonal inverted.
void PackedSymmetric::factor(float ridge) {
  for (size_t b = 0; b < bands_.size(); ++b) {
    const size_t top = topOf(bands_[b]);
    const size_t width = bands_[b].rows();
    const Matrix earlier = negated(transposed(bands_[b].view().colRange(0, top)));
    parallelFor(bands_.size() - b, [&](size_t i) {
      const View band = bands_[b + i];
      multiplyAddDeep(band.colRange(0, top), earlier, band.colRange(top, width));
    });
    const View square = bands_[b].view().colRange(top, width);
    invertFactor(square, ridge);
    const Matrix inverse = transposed(square);
    parallelFor(bands_.size() - b - 1, [&](size_t i) {
      const View below = bands_[b + 1 + i].view().colRange(top, width);
      copy(product(below, inverse), below);
    });
  }
}

Matrix PackedSymmetric::solve(float ridge, ConstView rows) && {
  factor(ridge);
  Matrix solved(rows);
  const View all = solved;
  for (const Matrix& band : bands_) {
    const size_t top = topOf(band);
    const View own = all.colRange(top, band.rows());
    multiplyAddDeep(all.colRange(0, top), negated(transposed(band.view().colRange(0, top))), own);
    copy(product(own, transposed(band.view().colRange(top, band.rows()))), own);
  }
  for (size_t b = bands_.size(); b-- > 0;) {
    const ConstView band = bands_[b];
    const size_t top = topOf(bands_[b]);
    Matrix own = product(all.colRange(top, band.rows()), band.colRange(top, band.rows()));
    copy(own, all.colRange(top, band.rows()));
    multiplyAdd(negated(std::move(own)), band.colRange(0, top), all.colRange(0, top));
  }
  return solved;
}

}  // namespace atlas
