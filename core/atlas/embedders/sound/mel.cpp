#include "atlas/embedders/sound/mel.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kFrameLength = 400;
constexpr size_t kFourierBins = kFrameLength / 2;  // The one at 8 kHz is in no band.

/// From a frame's samples to the cosines and then the sines of its spectrum, under a Hann window.
/// At this size, a matrix product costs little beside the network.
Matrix fourierMatrix() {
  const auto angle = [](size_t steps) { return 2 * std::numbers::pi * steps / kFrameLength; };
  std::array<float, kFrameLength> cosines{};
  for (size_t n = 0; n < kFrameLength; ++n) cosines[n] = static_cast<float>(std::cos(angle(n)));
  Matrix matrix(kFrameLength, 2 * kFourierBins);
  for (size_t n = 0; n < kFrameLength; ++n) {
    const float window = (1 - cosines[n]) / 2;
    for (size_t bin = 0; bin < kFourierBins; ++bin) {
      matrix[n][bin] = window * cosines[n * bin % kFrameLength];
      matrix[n][kFourierBins + bin] = window * cosines[(n * bin + kFrameLength / 4) % kFrameLength];
    }
    // A constant offset shows in these two alone. This takes the frame's mean out of them.
    matrix[n][0] = 0;
    matrix[n][1] += window / 2;
  }
  return matrix;
}

/// Slaney's triangles of equal area, evenly spaced up to 1 kHz and by ratios above.
Matrix melFilters() {
  const auto edge = [](size_t index) {
    const double mel = (15 + 27 * std::log(8.0) / std::log(6.4)) * index / (kMelBands + 1);
    return mel < 15 ? mel * 1000 / 15 : 1000 * std::pow(6.4, (mel - 15) / 27);
  };
  Matrix filters(kFourierBins, kMelBands);
  for (size_t band = 0; band < kMelBands; ++band) {
    const auto [low, peak, high] = std::array{edge(band), edge(band + 1), edge(band + 2)};
    for (size_t bin = 0; bin < kFourierBins; ++bin) {
      const double hertz = 1.0 * bin * kSoundRate / kFrameLength;
      const double height = std::min((hertz - low) / (peak - low), (high - hertz) / (high - peak));
      filters[bin][band] = static_cast<float>(std::max(height, 0.0) * 2 / (high - low));
    }
  }
  return filters;
}

void addMelFrames(ConstView windows, std::vector<MelFrame>& frames) {
  constexpr size_t kBandsOfHum = 2;
  constexpr float kBandsPerMeanSquare = 806;  // The window's gain, over the low bands' spacing.
  static const Matrix kFourier = fourierMatrix();
  static const Matrix kFilters = melFilters();
  Matrix spectra = product(windows, kFourier);
  for (size_t i = 0; i < spectra.rows(); ++i) {
    const Row own = spectra[i];
    for (size_t bin = 0; bin < kFourierBins; ++bin)
      own[bin] = own[bin] * own[bin] + own[kFourierBins + bin] * own[kFourierBins + bin];
  }
  const Matrix bands = product(spectra.view().colRange(0, kFourierBins), kFilters);
  for (size_t i = 0; i < bands.rows(); ++i) {
    MelFrame& frame = frames.emplace_back();
    std::ranges::copy(bands[i], frame.bands.begin());
    frame.power = sumOf(bands[i].subspan(kBandsOfHum)) / kBandsPerMeanSquare;
  }
}

}  // namespace

void MelStream::take(ConstRow mono, std::vector<MelFrame>& frames) {
  if (mono.empty()) return;
  if (waiting_.empty()) waiting_.assign(kFrameLength / 2, mono.front());
  waiting_.insert(waiting_.end(), mono.begin(), mono.end());
  size_t at = 0;
  while (at + kFrameLength <= waiting_.size()) {
    const size_t count =
        std::min((waiting_.size() - at - kFrameLength) / kFrameStep + 1, kFramesASecond);
    addMelFrames(Matrix(ConstView(&waiting_[at], count, kFrameLength, kFrameStep)), frames);
    at += count * kFrameStep;
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<ptrdiff_t>(at));
}

void MelStream::finish(std::vector<MelFrame>& frames) {
  take(mono_.finish(), frames);
  if (!waiting_.empty()) take(std::vector(kFrameLength / 2, waiting_.back()), frames);
}

std::vector<MelFrame> melFramesOf(ConstRow mono) {
  MelStream stream({kSoundRate, 1});
  std::vector<MelFrame> frames;
  stream.add(mono, frames);
  stream.finish(frames);
  return frames;
}

}  // namespace atlas
