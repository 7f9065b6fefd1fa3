#include "atlas/math/cholesky.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {

void factorCholesky(View gram, float ridge) {
  // In a large matrix, the columns left of a block are taken off it in one product.
  const size_t size = gram.rows();
  const size_t block = size > 256 ? 32 : size;
  for (size_t left = 0; left < size; left += block) {
    const size_t end = std::min(left + block, size);
    if (left > 0) {
      const ConstView done = gram.rowRange(left, size - left).colRange(0, left);
      const Matrix known = product(done, transposed(done.rowRange(0, end - left)));
      for (size_t i = left; i < size; ++i)
        addScaled(gram[i].subspan(left, std::min(i + 1, end) - left), -1, known[i - left]);
    }
    for (size_t i = left; i < size; ++i) {
      for (size_t j = left; j < std::min(i + 1, end); ++j) {
        const float rest =
            gram[i][j] - dot(gram[i].subspan(left, j - left), gram[j].subspan(left, j - left));
        // Only rounding can make a diagonal's rest negative.
        gram[i][j] = j < i ? rest / gram[j][j] : std::sqrt(std::max(rest, 0.0F) + ridge);
      }
    }
  }
}

void solveLower(ConstView lower, View rows) {
  // The rows above a block are taken off it in one product.
  constexpr size_t kBlock = 24;
  for (size_t top = 0; top < rows.rows(); top += kBlock) {
    const size_t count = std::min(kBlock, rows.rows() - top);
    const Matrix above =
        product(lower.rowRange(top, count).colRange(0, top), rows.rowRange(0, top));
    for (size_t i = top; i < top + count; ++i) {
      if (top > 0) addScaled(rows[i], -1, above[i - top]);
      for (size_t j = top; j < i; ++j) addScaled(rows[i], -lower[i][j], rows[j]);
      scale(rows[i], 1 / lower[i][i], rows[i]);
    }
  }
}

}  // namespace atlas
