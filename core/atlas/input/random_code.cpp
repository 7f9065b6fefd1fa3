#include "atlas/input/random_code.hpp"

#include <vector>

#include "atlas/input/encoder.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {

RandomCode::RandomCode(size_t width, uint64_t seed) {
  Random random(seed);
  Matrix projection = Matrix::uninitialized(width, kCodeSize);
  std::vector<float> sums(kCodeSize);
  for (size_t i = 0; i < width; ++i) {
    for (size_t j = 0; j < kCodeSize; ++j) sums[j] += projection[i][j] = random.gaussian();
  }
  // Centring P's columns is the same as centring each row, and keeps the zeros that products skip.
  for (size_t i = 0; i < width; ++i) {
    for (size_t j = 0; j < kCodeSize; ++j) projection[i][j] -= sums[j] / static_cast<float>(width);
  }
  projection_ = std::make_shared<const Matrix>(std::move(projection));
}

Matrix RandomCode::of(ConstView rows) const {
  if (!projection_ || rows.rows() == 0) return {};
  Matrix codes = Matrix::uninitialized(rows.rows(), kCodeSize);
  parallelRuns(rows.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    multiply(rows.rowRange(first, count), *projection_, codes.view().rowRange(first, count));
    // What is left of a flat image is rounding alone.
    for (size_t row = first; row < first + count; ++row) {
      makeUnit(codes[row], 1e-8F * squaredNorm(rows[row]));
    }
  });
  return codes;
}

}  // namespace atlas
