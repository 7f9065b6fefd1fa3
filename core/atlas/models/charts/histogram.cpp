#include "atlas/models/charts/histogram.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

constexpr float kLowestBin = -6;
constexpr float kBinWidth = 0.25F;
// The scale of the logistic curve that each bin is smoothed with.
constexpr float kBinBlur = 0.125F;
constexpr float kMostValuesRemembered = 2048;

}  // namespace

Histogram Histogram::withQuantile(float limit, float share, uint64_t count) {
  // A normal distribution whose upper tail is stretched, as far as bisection finds is needed.
  constexpr float kStep = 0.05F;
  constexpr float kNormalPeak = 0.39894F;
  Histogram made;
  float least = -1;
  float most = 16;
  for (int round = 0; round < 20; ++round) {
    const float stretch = (least + most) / 2;
    made = {};
    for (int i = -80; i <= 80; ++i) {
      const float z = kStep * static_cast<float>(i);
      made.add(z + stretch * std::log1p(std::exp(4 * z - 5)) / 2,
               kStep * kNormalPeak * std::exp(-z * z / 2));
    }
    (made.shareAbove(limit) < share ? least : most) = stretch;
  }
  made.count_ = count;
  return made;
}

/// Splits the share between the two nearest bins.
void Histogram::add(float value, float share) {
  const float place = std::clamp((value - kLowestBin) / kBinWidth, 0.0F, float{kBins - 1});
  const size_t below = std::min(static_cast<size_t>(place), kBins - 2);
  const float beyond = place - static_cast<float>(below);
  shares_[below] += share * (1 - beyond);
  shares_[below + 1] += share * beyond;
}

void Histogram::observe(float value) {
  if (!std::isfinite(value)) return;
  // About the latest quarter of the values count.
  const float share = std::max(4 / (static_cast<float>(count_) + 4), 1 / kMostValuesRemembered);
  count_ = addCounts(count_, 1);
  for (float& each : shares_) each = each > 1e-12F ? each * (1 - share) : 0;
  add(value, share);
}

float Histogram::shareAbove(float value) const {
  const double step = std::exp(-kBinWidth / kBinBlur);
  double odds = std::exp(std::clamp<double>((value - kLowestBin) / kBinBlur, -400, 400));
  double sum = 0;
  for (const float share : shares_) {
    sum += share / (1 + odds);
    odds *= step;
  }
  return std::min(static_cast<float>(sum), 1.0F);
}

void Histogram::merge(const Histogram& other) {
  if (other.count_ == 0) return;
  count_ = addCounts(count_, other.count_);
  const float theirs = static_cast<float>(other.count_) / static_cast<float>(count_);
  for (size_t i = 0; i < kBins; ++i) shares_[i] = std::lerp(shares_[i], other.shares_[i], theirs);
}

void Histogram::write(Writer& out) const {
  out.u64(count_);
  if (count_ == 0) return;
  for (const float share : shares_) out.f32(share);
}

void Histogram::read(Reader& in) {
  count_ = in.counter();
  if (count_ == 0) return;
  for (float& share : shares_) {
    share = in.f32();
    Reader::require(share >= 0 && share <= 2);
  }
}

}  // namespace atlas
