// Rows on which the answers of the released files are pinned.
#pragma once

#include "atlas/math/matrix.hpp"
#include "atlas/math/random.hpp"

namespace atlas::toy {

/// Sparse random rows. They belong to no class, so every term of every class counts.
inline Matrix probes(size_t inputSize) {
  Random random(7);
  Matrix rows(3, inputSize);
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (float& x : rows[row]) x = random.below(2) == 0 ? static_cast<float>(random.uniform()) : 0;
  }
  return rows;
}

}  // namespace atlas::toy
