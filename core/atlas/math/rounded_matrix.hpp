#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A matrix in 16 bits a number, for products that may be a little off. It takes half the memory
/// and half the instructions.
///
/// A product of a row with a column is off by about 10⁻⁵ of their two lengths multiplied. It is
/// summed in integers, so it depends on that row and column alone, bit for bit.
class RoundedMatrix {
 public:
  RoundedMatrix() = default;
  explicit RoundedMatrix(ConstView values);

  size_t cols() const { return units_.size(); }

  /// out = a · this, or as many of its first columns as `out` has. Pairs of zeros in `a` cost
  /// nothing, and nor do the zeros under an upper triangle.
  void multiply(ConstView a, View out) const;
  Matrix product(ConstView a) const {
    Matrix out = Matrix::uninitialized(a.rows(), cols());
    multiply(a, out);
    return out;
  }

  /// A cache line of columns. Each has two rows' numbers side by side, which one instruction
  /// multiplies and adds up.
  struct alignas(64) Line {
    static constexpr size_t kColumns = 16;
    std::array<int32_t, kColumns> pairs;

    bool operator==(const Line&) const = default;
  };

 private:
  size_t linesPerPair_ = 0;
  std::vector<Line> lines_;
  /// For each line of columns, the pairs of rows down to the last that is not 0 in it.
  std::vector<uint32_t> depths_;
  std::vector<float> units_;  ///< What 1 stands for in each column.
};

}  // namespace atlas
