// Small made-up photographs, whose class is a texture and not any one pixel.
#pragma once

#include <cmath>

#include "neuron/toy.hpp"

namespace atlas::toy {

constexpr size_t kPhotoSide = 9;
constexpr size_t kPhotoSize = 3 * kPhotoSide * kPhotoSide;

/// Stripes that run down ("0") or across ("1"), in any phase and tint.
inline Examples stripes(size_t count, uint64_t seed) {
  Random random(seed);
  Examples drawn{Matrix(count, kPhotoSize), {}};
  for (size_t row = 0; row < count; ++row) {
    const double phase = random.uniform(0, 7);
    const std::array tint{random.uniform(0.1, 0.4), random.uniform(0.1, 0.4),
                          random.uniform(0.1, 0.4)};
    for (size_t i = 0; i < kPhotoSize; ++i) {
      const size_t along = row % 2 == 0 ? i / 3 % kPhotoSide : i / 3 / kPhotoSide;
      drawn.images[row][i] =
          static_cast<float>(tint[i % 3] * std::sin(1.7 * static_cast<double>(along) + phase) +
                             random.uniform(0.4, 0.6));
    }
    drawn.labels.push_back(std::to_string(row % 2));
  }
  return drawn;
}

}  // namespace atlas::toy
