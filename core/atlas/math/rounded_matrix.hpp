#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A matrix in 16 bits a number, for products that may be a little off. It takes half the memory,
/// and so half the time where a product waits for memory.
///
/// A product of a row with a column is off by about 10⁻⁵ of their two lengths multiplied. It is
/// summed in integers, so it depends on that row and column alone, bit for bit.
class RoundedMatrix {
 public:
  RoundedMatrix() = default;
  explicit RoundedMatrix(ConstView values);

  size_t cols() const { return cols_; }

  /// a · this. Zeros in `a` cost nothing.
  Matrix product(ConstView a) const;

  /// Each row fills whole cache lines.
  struct alignas(64) Line {
    static constexpr size_t kSize = 32;
    std::array<int16_t, kSize> numbers;
  };

 private:
  size_t cols_ = 0;
  size_t linesPerRow_ = 0;
  std::vector<Line> lines_;
  std::vector<float> units_;  ///< What 1 stands for in each column.
};

}  // namespace atlas
