#include "atlas/embedders/sound/mono.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

/// A sinc in a Blackman window, which ends just below half of the lower rate.
Matrix resamplingTaps(size_t rate) {
  constexpr double kPi = std::numbers::pi;
  constexpr double kZeroCrossings = 32;
  constexpr size_t kMostFractions = 640;  // Enough for every usual rate to be exact.
  const double band = rate == kSoundRate ? 1 : 0.98 * std::min(1.0, 1.0 * kSoundRate / rate);
  const auto reach = rate == kSoundRate ? 1 : static_cast<size_t>(kZeroCrossings / band);
  Matrix taps(std::min(kSoundRate / std::gcd(rate, kSoundRate), kMostFractions), 2 * reach + 1);
  for (size_t row = 0; row < taps.rows(); ++row) {
    const double centre = reach + static_cast<double>(row) / taps.rows();
    for (size_t tap = 0; tap < taps.cols(); ++tap) {
      const double x = kPi * (tap - centre);
      const double turn = std::min(std::abs(x) / reach, kPi);
      const double window = 0.42 + 0.5 * std::cos(turn) + 0.08 * std::cos(2 * turn);
      taps[row][tap] = static_cast<float>(x == 0 ? 1 : window * std::sin(band * x) / (band * x));
    }
    scale(taps[row], 1 / sumOf(taps[row]), taps[row]);
  }
  return taps;
}

}  // namespace

SoundFormat::SoundFormat(double samplesASecond, size_t channelCount) : channels(channelCount) {
  const bool fits = samplesASecond >= 1000 && samplesASecond <= 768'000;
  if (!fits) fail("the rate must be from 1000 to 768000 samples a second, not ", samplesASecond);
  if (channels < 1 || channels > 1024) fail("a sound has 1 to 1024 channels, not ", channels);
  rate = static_cast<size_t>(std::lround(samplesASecond));
}

MonoStream::MonoStream(SoundFormat format)
    : rate_(format.rate), channels_(format.channels), taps_(resamplingTaps(format.rate)) {}

/// A channel that is wired in opposite phase is turned over, or it would cancel the first one.
float MonoStream::mixed(ConstRow moment) {
  if (moment.size() == 1) return moment[0];
  const double firstStep = moment[0] - channels_[0].last;
  float sum = 0;
  for (size_t i = 0; i < moment.size(); ++i) {
    Channel& own = channels_[i];
    const double step = moment[i] - own.last;
    own = {moment[i], own.power + step * step, own.agreement + step * firstStep};
    const bool opposite =
        own.agreement < 0 && 4 * own.agreement * own.agreement > own.power * channels_[0].power;
    sum += opposite ? -moment[i] : moment[i];
  }
  return sum / static_cast<float>(moment.size());
}

std::vector<float> MonoStream::add(ConstRow samples) {
  constexpr float kLargestSample = 1e10F;  // Some programs write floats on the scale of integers.
  if (!allWithin(samples, kLargestSample)) fail("holds samples that are not finite numbers");
  for (size_t at = 0; at + channels_.size() <= samples.size(); at += channels_.size()) {
    const float sample = mixed(samples.subspan(at, channels_.size()));
    // The first and last samples are held, since a step to zero would be a click.
    if (taken_++ == 0) waiting_.assign(taps_.cols() / 2, sample);
    waiting_.push_back(sample);
  }
  return resampled();
}

std::vector<float> MonoStream::finish() {
  if (taken_ == 0) return {};
  waiting_.resize(waiting_.size() + taps_.cols() / 2, float{waiting_.back()});
  return resampled();
}

std::vector<float> MonoStream::resampled() {
  std::vector<float> out;
  const auto first = [&] { return static_cast<size_t>(given_ * rate_ / kSoundRate - dropped_); };
  for (; first() + taps_.cols() <= waiting_.size(); ++given_) {
    const auto row = static_cast<size_t>(given_ * rate_ % kSoundRate * taps_.rows() / kSoundRate);
    out.push_back(dot(taps_[row], ConstRow(waiting_).subspan(first(), taps_.cols())));
  }
  const size_t used = first();
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<ptrdiff_t>(used));
  dropped_ += used;
  return out;
}

}  // namespace atlas
