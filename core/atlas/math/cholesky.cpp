#include "atlas/math/cholesky.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {

void factorCholesky(View gram, float ridge) {
  for (size_t i = 0; i < gram.rows(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      const float rest = gram[i][j] - dot(gram[i].first(j), gram[j].first(j));
      // Only rounding can make a diagonal's rest negative.
      gram[i][j] = j < i ? rest / gram[j][j] : std::sqrt(std::max(rest, 0.0F) + ridge);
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
