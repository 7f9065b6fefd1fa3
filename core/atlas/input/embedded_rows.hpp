// What an embedder says of an item by the length of its row: 1 as a rule, and 0 if there was
// nothing to read. A neuron sees only directions, so the mark travels wherever the row does.
#pragma once

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {

/// For a text in a language that the embedder does not know.
constexpr float kForeignLength = 1.0F / (1U << 16U);
/// For silence or a quiet room. It can be taught, but is never familiar.
constexpr float kSilentLength = 1.0F / (1U << 15U);

inline bool hasLength(ConstRow row, float length) {
  return std::abs(squaredNorm(row) / (length * length) - 1) < 0.01F;
}

inline bool isForeignRow(ConstRow row) { return hasLength(row, kForeignLength); }
inline bool isSilentRow(ConstRow row) { return hasLength(row, kSilentLength); }

}  // namespace atlas
