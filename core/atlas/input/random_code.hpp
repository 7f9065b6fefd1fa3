#pragma once

#include <cstdint>
#include <memory>

#include "atlas/math/matrix.hpp"

namespace atlas {

constexpr size_t kCodeSize = 256;

/// The article's short form of a row, in which its landmarks live:
///
///     code(x) = unit((x − mean of x's own numbers) · P),  P Gaussian, from the seed.
class RandomCode {
 public:
  /// For a neuron that has no code.
  RandomCode() = default;
  RandomCode(size_t width, uint64_t seed);

  /// Empty if there is no code.
  Matrix of(ConstView rows) const;

 private:
  std::shared_ptr<const Matrix> projection_;
};

}  // namespace atlas
