#include "atlas/models/embeddings/calibration.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/small_systems.hpp"

namespace atlas::embeddings {
namespace {

using Point = std::array<double, kFittedTerms>;

// These were picked on validation data. The precision of the prior on the logarithm of the
// sharpness.
constexpr double kHoldOnSharpness = 4;
// The precision of the prior on each weight, in nats of a typical trial's lead, given many.
constexpr double kHoldOnMix = 0.1;
constexpr double kTrialsThatHalveHold = 128;
constexpr int kMostNewtonSteps = 12;

/// The first two derivatives of the trials' cross-entropy by the weights.
struct Slope {
  Point gradient{};
  SmallMatrix<kFittedTerms> hessian{};

  /// The same two by a factor on these weights.
  std::pair<double, double> along(const Point& weights) const {
    double first = 0;
    double second = 0;
    for (size_t a = 0; a < kFittedTerms; ++a) {
      first += gradient[a] * weights[a];
      for (size_t b = a; b < kFittedTerms; ++b)
        second += (a == b ? 1 : 2) * hessian[a][b] * weights[a] * weights[b];
    }
    return {first, std::max(second, 0.0)};
  }
};

Slope slopeAt(std::span<const Trial> trials, const Point& weights, size_t mostRivals) {
  Slope slope;
  for (const Trial& trial : trials) {
    const size_t rivals = std::min(trial.rivals, mostRivals);
    if (rivals == 0) continue;
    // The right class comes last, with a lead of 0.
    std::array<float, Trial::kMostRivals + 1> room{};
    const Row odds = Row(room).first(rivals + 1);
    for (size_t i = 0; i < rivals; ++i) {
      double cost = trial.leads[i].back();
      for (size_t a = 0; a < kFittedTerms; ++a) cost += weights[a] * trial.leads[i][a];
      odds[i] = static_cast<float>(cost);
    }
    const double sum = exponentials(odds, -1, odds, std::ranges::min(odds));
    Point mean{};
    for (size_t i = 0; i < rivals; ++i) {
      for (size_t a = 0; a < kFittedTerms; ++a) {
        const double part = odds[i] / sum * trial.leads[i][a];
        mean[a] += part;
        for (size_t b = a; b < kFittedTerms; ++b)
          slope.hessian[a][b] += trial.share * part * trial.leads[i][b];
      }
    }
    for (size_t a = 0; a < kFittedTerms; ++a) {
      slope.gradient[a] -= trial.share * mean[a];
      for (size_t b = a; b < kFittedTerms; ++b)
        slope.hessian[a][b] -= trial.share * mean[a] * mean[b];
    }
  }
  return slope;
}

/// Multiplies all weights by the factor that fits best. `logFactor` is that of all such factors.
void fitSharpness(std::span<const Trial> trials, Point& weights, double& logFactor) {
  for (int step = 0; step < kMostNewtonSteps; ++step) {
    const auto [first, second] = slopeAt(trials, weights, Trial::kMostRivals).along(weights);
    const double curvature = second + std::max(first, 0.0) + kHoldOnSharpness;
    const double change =
        std::clamp(-(first + kHoldOnSharpness * logFactor) / curvature, -1.0, 1.0);
    logFactor += change;
    for (double& weight : weights) weight *= std::exp(change);
    if (std::abs(change) < 0.02) break;
  }
}

/// The share of the way from the usual weights to the fitted ones that chance does not explain.
/// Otherwise the draw of the trials would decide points of accuracy.
double trustInMix(const Slope& atUsual, const Point& usual, const Point& fitted) {
  // In the unit of χ²: twice the nats that the trials gain.
  constexpr double kGainByChance = 3;
  const auto [first, second] = atUsual.along(usual);
  // What one factor on all weights would gain says nothing of their ratio.
  double gain = -first * first / (second + 1e-9);
  for (size_t a = 0; a < kFittedTerms; ++a) gain -= atUsual.gradient[a] * (fitted[a] - usual[a]);
  return std::clamp(gain / kGainByChance - 1, 0.0, 1.0);
}

/// Moves each weight from `start` as far as the trials insist, but not below 0.
Point fitMix(std::span<const Trial> all, const Point& start) {
  std::vector<Trial> trials;
  std::ranges::copy_if(all, std::back_inserter(trials), &Trial::telling);
  if (trials.empty()) return start;
  const auto count = static_cast<double>(trials.size());
  Point hold{};
  for (const Trial& trial : trials) {
    for (size_t a = 0; a < kFittedTerms; ++a) hold[a] += std::pow(double{trial.leads[0][a]}, 2);
  }
  for (double& each : hold)
    each = kHoldOnMix * (1 + kTrialsThatHalveHold / count) * (each / count + 1e-8);

  Point weights = start;
  for (int step = 0; step < kMostNewtonSteps; ++step) {
    auto [gradient, hessian] = slopeAt(trials, weights, Trial::kCloseRivals);
    for (size_t a = 0; a < kFittedTerms; ++a) {
      constexpr double kPinned = 1e12;
      gradient[a] += hold[a] * (weights[a] - start[a]);
      hessian[a][a] += weights[a] == 0 && gradient[a] > 0 ? kPinned : hold[a];
    }
    const Point change = solveSmall(hessian, gradient);
    double gain = 0;
    for (size_t a = 0; a < kFittedTerms; ++a) gain += change[a] * gradient[a];
    // Far from the best fit a whole step of Newton's may overshoot.
    const double share = 1 / (1 + std::sqrt(std::max(gain, 0.0)) / 16);
    for (size_t a = 0; a < kFittedTerms; ++a)
      weights[a] = std::max(weights[a] - share * change[a], 0.0);
    if (gain < 0.05) break;
  }
  const double trust = trustInMix(slopeAt(trials, start, Trial::kCloseRivals), start, weights);
  for (size_t a = 0; a < kFittedTerms; ++a) weights[a] = std::lerp(start[a], weights[a], trust);
  return weights;
}

constexpr float kLargestTermWeight = 1e7F;

}  // namespace

void Calibration::update(const ClassIndex& index, const Spacing& spacing, size_t count,
                         uint64_t examples) {
  constexpr uint64_t kGrowthThatOutdates = 3;
  // The first draw is always the same, so that it depends on the examples alone.
  std::vector<Trial> trials = holdTrials(index, spacing, count, trials_.empty() ? 0 : examples);
  for (Trial& trial : trials) trial.examples = examples;
  trials_.insert(trials_.end(), trials.begin(), trials.end());
  if (trials_.size() > kMostTrials) trials_.erase(trials_.begin(), trials_.end() - kMostTrials);
  std::erase_if(trials_,
                [&](const Trial& each) { return kGrowthThatOutdates * each.examples < examples; });
  Point fitted;
  for (size_t a = 0; a < kFittedTerms; ++a) fitted[a] = usualSharpness(index) * kUsualMix[a];
  double logFactor = 0;
  fitSharpness(trials_, fitted, logFactor);
  fitted = fitMix(trials_, fitted);
  fitSharpness(trials_, fitted, logFactor);
  for (size_t a = 0; a < kFittedTerms; ++a)
    weights_[a] = std::fmin(static_cast<float>(fitted[a]), kLargestTermWeight);
}

void Calibration::write(Writer& out) const {
  for (const float weight : weights_) out.f32(weight);
  out.u32(trials_.size());
  for (const Trial& trial : trials_) trial.write(out);
}

void Calibration::read(Reader& in) {
  for (float& weight : weights_) {
    weight = in.f32();
    Reader::require(weight >= 0 && weight <= kLargestTermWeight);
  }
  trials_.resize(in.count(kMostTrials));
  for (Trial& trial : trials_) trial.read(in);
}

}  // namespace atlas::embeddings
