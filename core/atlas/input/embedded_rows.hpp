// What an embedder says of an item by the length of its row: 1 as a rule, and 0 if there was
// nothing to read. A neuron sees only directions, so the mark travels wherever the row does.
#pragma once

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {

/// For a text in a language that the embedder does not know.
constexpr float kForeignLength = 1.0F / (1U << 16U);

inline bool isForeignRow(ConstRow row) {
  return std::abs(squaredNorm(row) / (kForeignLength * kForeignLength) - 1) < 0.01F;
}

}  // namespace atlas
