// Linear systems of a few unknowns, in doubles.
#pragma once

#include <array>
#include <cstddef>

namespace atlas {

template <size_t Most>
using SmallMatrix = std::array<std::array<double, Most>, Most>;

/// Solves matrix · x = values for the first `size` unknowns, by elimination. The matrix must be
/// symmetric and positive definite. Only its upper half is read.
template <size_t Most>
std::array<double, Most> solveSmall(SmallMatrix<Most> matrix, std::array<double, Most> values,
                                    size_t size = Most) {
  for (size_t pivot = 0; pivot < size; ++pivot) {
    const double inverse = 1 / matrix[pivot][pivot];
    for (size_t row = pivot + 1; row < size; ++row) {
      const double factor = matrix[pivot][row] * inverse;
      for (size_t col = row; col < size; ++col) matrix[row][col] -= factor * matrix[pivot][col];
      values[row] -= factor * values[pivot];
    }
  }
  for (size_t row = size; row-- > 0;) {
    for (size_t col = row + 1; col < size; ++col) values[row] -= matrix[row][col] * values[col];
    values[row] /= matrix[row][row];
  }
  return values;
}

}  // namespace atlas
