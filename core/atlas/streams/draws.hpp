#pragma once

#include <cstdint>

#include "atlas/math/random.hpp"

namespace atlas {

/// What an experiment draws at random. The published results depend on these numbers.
enum class Draw : uint8_t { pixels = 1, angle, order, mixing, labels, classes, weights, buffer };

/// A sequence of its own for each purpose and world, so that a longer stream starts like a
/// shorter one, and every method meets the same stream under the same seed.
inline Random draws(uint64_t seed, Draw purpose, size_t index = 0) {
  return Random(seed, (static_cast<uint64_t>(purpose) << 32U) + index);
}

}  // namespace atlas
