#pragma once

#include <span>
#include <vector>

#include "atlas/math/rounded_matrix.hpp"

namespace atlas {

/// Shrinks rows along the directions in which some axes scatter, and leaves all other directions
/// as they are. With S = axesᵀ · axes:
///
///     whitened(x) · whitened(y) = x · (I + S / ridge)⁻¹ · yᵀ
class Whitening {
 public:
  Whitening() = default;
  /// The axes are the rows of all `parts`, which are equally wide.
  Whitening(std::span<const Matrix> parts, float ridge);

  Matrix operator()(ConstView rows) const;

 private:
  void fitMany(std::span<const Matrix> parts, float ridge);
  void fitFew(ConstView axes, float ridge);

  /// With many axes, whitened(x) is x times this upper triangle. Its rounding is as if x were
  /// given to five digits.
  RoundedMatrix triangle_;
  /// With few, it is x + (x · first) · second, which needs no matrix as large as the row is long,
  /// squared.
  Matrix first_;
  Matrix second_;
};

}  // namespace atlas
