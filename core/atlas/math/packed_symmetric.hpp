#pragma once

#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A large symmetric matrix, kept as its lower triangle in bands of rows. All heavy work on it is
/// matrix products, band by band.
class PackedSymmetric {
 public:
  PackedSymmetric() = default;
  /// Filled with zeros.
  explicit PackedSymmetric(size_t size);

  size_t size() const { return size_; }
  size_t floats() const { return size_ * (size_ + 1) / 2; }
  /// Up to and with the diagonal.
  Row row(size_t i) { return bands_[i / kBand][i % kBand].first(i + 1); }
  ConstRow row(size_t i) const { return bands_[i / kBand][i % kBand].first(i + 1); }
  double trace() const;

  /// Adds factor · rowsᵀ · rows.
  void addProducts(ConstView rows, float factor = 1);
  void add(const PackedSymmetric& other);
  /// rows · this.
  Matrix times(ConstView rows) const;
  /// rows · (this + ridge · I)⁻¹, by Cholesky's method, in this matrix's own memory.
  Matrix solve(float ridge, ConstView rows) &&;

 private:
  static constexpr size_t kBand = 192;

  void factor(float ridge);

  size_t size_ = 0;
  /// Each reaches the right edge of its square on the diagonal, whose upper half means nothing.
  std::vector<Matrix> bands_;
};

}  // namespace atlas
