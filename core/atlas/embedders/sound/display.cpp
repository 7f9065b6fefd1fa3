#include "atlas/embedders/sound/display.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

/// From 0 to 1 over so many decibels below a power of 1.
float onDecibelScale(float power, float decibels) {
  return power > 0 ? std::clamp(1 + 10 * std::log10(power) / decibels, 0.0F, 1.0F) : 0;
}

}  // namespace

Matrix spectrogramOf(MelFrames frames) {
  constexpr size_t kMostColumns = 512;
  Matrix picture(kMelBands, std::min(frames.size(), kMostColumns));
  float loudest = 1e-4F;  // Silence stays dark.
  for (uint64_t at = 0; const MelFrame& frame : frames) {
    const auto col = static_cast<size_t>(at++ * picture.cols() / frames.size());
    for (size_t band = 0; band < kMelBands; ++band) {
      float& cell = picture[kMelBands - 1 - band][col];
      cell = std::max(cell, frame.bands[band]);
      loudest = std::max(loudest, cell);
    }
  }
  for (size_t line = 0; line < kMelBands; ++line) {
    for (float& cell : picture[line]) cell = onDecibelScale(cell / loudest, 60);
  }
  return picture;
}

float soundLevel(ConstRow samples) {
  if (samples.empty()) return 0;
  const auto count = static_cast<float>(samples.size());
  const float offset = sumOf(samples) / count;
  return onDecibelScale(squaredNorm(samples) / count - offset * offset, 70);
}

}  // namespace atlas
