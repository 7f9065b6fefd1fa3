#pragma once

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Shrinks rows along the directions in which `axes` scatter, and leaves all other directions as
/// they are. With S = axesᵀ · axes:
///
///     whitened(x) · whitened(y) = x · (I + S / ridge)⁻¹ · yᵀ
class Whitening {
 public:
  Whitening() = default;
  Whitening(ConstView axes, float ridge);

  Matrix operator()(ConstView rows) const;

 private:
  /// With many axes, whitened(x) = x · first. With few, it is x + (x · first) · second, which
  /// needs no matrix as large as the row is long, squared.
  Matrix first_;
  Matrix second_;
  bool fewAxes_ = true;
};

}  // namespace atlas
