#include "atlas/models/charts/spacing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "atlas/math/kernels.hpp"

namespace atlas {

struct Clump {
  float size = 0;  ///< In landmarks.
  float distanceToNext = kFar;
};

namespace {

// A prime, so that a stream that is taught several times over does not give the same ones again.
constexpr size_t kSpacingProbes = 17;
// The radii that a clump may have, as shares of the class's variance.
constexpr std::array kClumpRadii{0.3F, 0.1F, 0.03F, 0.01F, 0.001F};
// A clump has no landmark between its radius and this many times that.
constexpr float kClumpMargin = 1.25F;
// A class is one clump if its variance is under this share of the gap to its neighbours.
constexpr float kOneClumpShare = 0.25F;
// A clump of this many examples is as likely a tight class as a burst of frames.
constexpr float kLongBurst = 300;
constexpr float kLeastLogDeviation = 0.25F;

// What is usual among drawings, from validation data: how far one lies from another of its class,
// the power of their number by which the nearest comes closer, and the deviation of the logarithm.
constexpr float kBetweenTwoDrawings = 0.26F;
constexpr float kNearerWithMoreDrawings = 0.18F;
constexpr float kLogDeviationOfDrawings = 0.3F;
// How many of a class's own clumps that is worth. A class that is wider than usual is soon
// believed. One that is tighter is not, since it may be a few drawings and their bent copies.
constexpr float kWorthAgainstWider = 2;
constexpr float kWorthAgainstTighter = 60;

bool inCode(const ChartEntry& entry) { return entry.landmarks().space() == LandmarkSpace::code; }

Clump clumpWithin(ConstRow distances, float radius) {
  // Floats that are not negative compare as their bits do, and compilers vectorise that.
  const auto bits = [](float value) { return std::bit_cast<int32_t>(value) & INT32_MAX; };
  const int32_t limit = bits(radius);
  int32_t size = 0;
  int32_t next = bits(kFar);
  for (const float distance : distances) {
    size += bits(distance) <= limit ? 1 : 0;
    next = std::min(next, bits(distance) <= limit ? INT32_MAX : bits(distance));
  }
  return {static_cast<float>(size), std::bit_cast<float>(next)};
}

/// The widest clump around a landmark that has these distances to all of them.
Clump clumpAmong(ConstRow distances, float variance) {
  Clump clump;
  for (const float share : kClumpRadii) {
    clump = clumpWithin(distances, share * variance);
    if (clump.distanceToNext > kClumpMargin * share * variance) break;
  }
  return clump;
}

/// Around the class's centre, and the part of it that landmarks on a chart do not keep.
std::pair<float, float> varianceOf(const ChartEntry& entry) {
  // Codes have unit length.
  if (inCode(entry)) return {std::max(0.5F - squaredNorm(centreOf(entry)), 0.0F), 0};
  const Chart& chart = *entry.chart();
  const auto variance = static_cast<float>(chart.variance());
  return {variance, std::max(variance - squaredNorm(chart.deviations()), 0.0F)};
}

/// A few clumps tell the mean only roughly, which widens the deviation by this factor.
float roughnessOf(float clumps) { return 1 + 2 * (clumps - 1) / (clumps * clumps); }

}  // namespace

/// Around each of a few landmarks. Unlike the spacing, they do not depend on other classes.
struct Clumps {
  Clumps(const Landmarks& landmarks, float variance) {
    const Matrix distances =
        landmarks.distancesFrom(evenlySpread(landmarks.size(), kSpacingProbes));
    for (size_t i = 0; i < distances.rows(); ++i) all.push_back(clumpAmong(distances[i], variance));
  }

  std::vector<Clump> all;
};

std::vector<float> centreOf(const ChartEntry& entry) {
  if (!inCode(entry)) return {entry.chart()->mean().begin(), entry.chart()->mean().end()};
  std::vector<float> centre = entry.landmarks().meanCode();
  scale(centre, 1 / std::numbers::sqrt2_v<float>, centre);
  return centre;
}

Spacing::Spacing(const ChartEntry& entry, float gap) {
  const Landmarks& landmarks = entry.landmarks();
  const auto [variance, offChart] = varianceOf(entry);
  const std::vector<Clump>& probes =
      entry.clumps([&, spread = variance] { return Clumps(landmarks, spread); }).all;
  const auto examples = static_cast<float>(entry.usual().count());

  std::vector<float> apart;
  float inverseSizes = 0;
  for (Clump clump : probes) {
    if (variance < kOneClumpShare * gap || clump.distanceToNext == kFar) {
      clump = {static_cast<float>(landmarks.size()), gap};
    }
    const float share = std::max(clump.size, 1.0F) / static_cast<float>(landmarks.size());
    apart.push_back(clump.distanceToNext / (1 + std::pow(share * examples / kLongBurst, 4.0F)));
    inverseSizes += 1 / share;
  }
  const auto count = static_cast<float>(probes.size());
  clumps = inverseSizes / count;

  // A chart explains its own examples better than new ones.
  const auto directions = static_cast<float>(inCode(entry) ? 0 : entry.chart()->rank());
  const float newOffChart = offChart * (1 + std::min(directions / clumps, 1.0F));
  for (float& distance : apart) {
    betweenClumps += distance / count;
    distance = std::log(std::max(distance + newOffChart, 1e-30F));
    logMean += distance / count;
  }
  for (float& distance : apart) distance -= logMean;
  logDeviation = std::max(std::sqrt(squaredNorm(apart) / count), kLeastLogDeviation);
  logDeviation *= roughnessOf(clumps);
}

Spacing Spacing::ofDrawings(const ChartEntry& entry) {
  Spacing own(entry, kBetweenTwoDrawings);
  const auto ownShare = [&](float worth) { return (own.clumps - 1) / (own.clumps - 1 + worth); };
  const float usual =
      std::log(kBetweenTwoDrawings) - kNearerWithMoreDrawings * std::log(own.clumps);
  own.logMean =
      std::lerp(usual, own.logMean,
                ownShare(own.logMean > usual ? kWorthAgainstWider : kWorthAgainstTighter));
  own.logDeviation = std::lerp(kLogDeviationOfDrawings, own.logDeviation / roughnessOf(own.clumps),
                               ownShare(kWorthAgainstTighter));
  return own;
}

}  // namespace atlas
