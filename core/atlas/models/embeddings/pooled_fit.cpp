#include "atlas/models/embeddings/pooled_fit.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// These were all picked on validation data.
// As the inverse variance of a prior on the sharpness's logarithm.
constexpr double kPriorStrength = 30;
// Samples that are held out do a little worse than new rows.
constexpr float kSharpnessLift = 1.05F;
constexpr size_t kMostProbes = 512;
// The most that the squared distance between two unit rows of one class is guessed to be.
constexpr float kUsualDistance = 0.9F;
constexpr float kGapExcess = 0.4F;
// How far one probe's strangeness is smeared. More probes are smeared less.
constexpr float kSmoothing = 0.08F;

// Strangeness lies between 0 and about twice this. Counted from here, no odds overflow a double.
constexpr float kMiddleStrangeness = 3.3F;

float strangenessOf(const RowEvidence& evidence) {
  return std::ranges::min(evidence.matches, {}, &Match::distance).distance;
}

/// Each class's first sample, then each one's second, and so on. If there are more classes than
/// probes, they are spread evenly.
std::vector<WhitenedCharts::Probe> chooseProbes(std::span<const PooledClass> classes) {
  const Rows testable =
      rowsWhere(classes.size(), [&](size_t i) { return classes[i].distinct > 1; });
  std::vector<WhitenedCharts::Probe> probes;
  for (size_t sample = 0, before = SIZE_MAX; probes.size() != before && probes.size() < kMostProbes;
       ++sample) {
    before = probes.size();
    for (const size_t label : testable) {
      if (sample < classes[label].samples.size())
        probes.push_back({static_cast<Label>(label), sample});
    }
  }
  if (probes.size() <= kMostProbes) return probes;
  const size_t reach = std::max(kMostProbes, testable.size());
  for (size_t i = 0; i < kMostProbes; ++i) probes[i] = probes[i * reach / kMostProbes];
  probes.resize(kMostProbes);
  return probes;
}

/// Before the probes have their say. Among few classes, the angles from their common mean are wide
/// whatever the input, so a neuron with few examples of few classes starts out less sure.
float expectedSharpness(size_t classes, size_t probes) {
  constexpr float kForOneClass = 4;
  constexpr float kGrowth = 0.9F;
  constexpr float kHalfwayProbes = 10;
  const float untested = std::min(kForOneClass + kGrowth * std::log(static_cast<float>(classes)),
                                  PooledFit::kUsualSharpness);
  return std::lerp(PooledFit::kUsualSharpness, untested,
                   kHalfwayProbes / (kHalfwayProbes + static_cast<float>(probes)));
}

/// The factor on the weights that gives the least cross-entropy, held near the expected one.
/// `costs` has a row for each probe, whose least is 0.
float fitSharpness(ConstView costs, std::span<const WhitenedCharts::Probe> probes) {
  const float prior = expectedSharpness(costs.cols(), probes.size());
  std::vector<float> shares(costs.cols());
  // Bisection on the slope, in the logarithm of the sharpness over the prior.
  double low = -2;
  double high = 2;
  for (int round = 0; round < 12; ++round) {
    const double middle = (low + high) / 2;
    const auto sharpness = static_cast<float>(prior * std::exp(middle));
    double slope = kPriorStrength * middle;
    for (size_t row = 0; row < costs.rows(); ++row) {
      const float sum = exponentials(shares, -sharpness, costs[row], 0);
      slope += sharpness * (costs[row][probes[row].label] - dot(shares, costs[row]) / sum);
    }
    (slope > 0 ? high : low) = middle;
  }
  return static_cast<float>(prior * std::exp((low + high) / 2));
}

/// A known input's strangeness as the gaps between classes suggest it. One example a class is
/// enough. It goes by their ratio, since one model's rows lie far closer together than another's.
float strangenessFromGaps(std::span<const PooledClass> classes) {
  if (classes.size() == 1) return logDistance(kUsualDistance);
  const auto count = static_cast<float>(classes.size());
  // The nearest of many classes is about as near as a class's own examples. That of few is further.
  const float share = 1 - kGapExcess / count;
  float sum = 0;
  for (const PooledClass& each : classes)
    sum += logDistance(std::clamp(share * each.gap, Samples::kAlwaysDuplicate, kUsualDistance));
  return sum / count;
}

}  // namespace

PooledFit::PooledFit(std::vector<PooledClass> pooled, bool keep) {
  if (keep) pooled_ = pooled;
  std::vector<PooledClass> classes = withDistinctCounts(std::move(pooled));
  charts_ = WhitenedCharts(classes);
  columns_ = ClassColumns(charts_, classes);
  if (ClassGuesses::payFor(charts_)) guesses_.emplace(charts_, classes);
  std::vector<float> strangeness = testOnSamples(classes);
  strangeness.push_back(strangenessFromGaps(classes));
  smoothing_ = kSmoothing / std::cbrt(static_cast<float>(strangeness.size()));
  for (const float known : strangeness) knownOdds_.push_back(1 / oddsOf(known));
}

std::vector<float> PooledFit::testOnSamples(std::span<const PooledClass> classes) {
  const std::vector<WhitenedCharts::Probe> all = chooseProbes(classes);
  sharpness_ = expectedSharpness(classes.size(), all.size());
  if (all.empty()) return {};
  std::vector<float> strangeness(all.size());
  Matrix costs = Matrix::uninitialized(all.size(), classes.size());
  parallelRuns(all.size(), rowsPerPassFor(classes.size()), [&](size_t first, size_t count) {
    const auto probes = std::span(all).subspan(first, count);
    const WhitenedCharts::HeldOut heldOut = charts_.holdOut(probes, classes);
    Matrix plain;
    for (const auto [label, sample] : probes)
      plain.append(classes[label].samples.rows().rowRange(sample, 1));
    EvidenceTable evidence(count, classes.size(), kPooledTerms);
    PooledTerms terms(charts_, columns_, {plain, heldOut.rows, heldOut.energies},
                      evidence.part(0, count));
    for (size_t row = 0; row < count; ++row) {
      const auto [label, sample] = probes[row];
      const PooledClass& own = classes[label];
      // Without the sample, its class's mean lies further from it.
      const double rest = 1 - own.samples.weights()[sample] / own.chart.weight();
      const float toMean = squaredDistance(plain[row], own.chart.mean()) /
                           static_cast<float>(std::max(rest * rest, 1e-4));
      terms.set(row, label, heldOut.own[row], toMean, std::max(own.distinct - 1, 1.0F));
    }
    guesses_ ? terms.measureShortlist(*guesses_, sharpness_) : terms.measureAll();
    for (size_t row = 0; row < count; ++row) {
      strangeness[first + row] = strangenessOf(evidence[row]);
      const std::vector<float> own = evidence[row].costs(kPooledWeights);
      std::ranges::transform(own, costs[first + row].begin(),
                             [least = leastOf(own)](float cost) { return cost - least; });
    }
  });
  sharpness_ = kSharpnessLift * fitSharpness(costs, all);
  return strangeness;
}

double PooledFit::oddsOf(float strangeness) const {
  const float offset =
      std::clamp(strangeness - kMiddleStrangeness, -kMiddleStrangeness, kMiddleStrangeness);
  return std::exp(double{offset} / smoothing_);
}

float PooledFit::familiarity(const RowEvidence& evidence) const {
  const double own = oddsOf(strangenessOf(evidence));
  double stranger = 0;
  for (const double known : knownOdds_) stranger += 1 / (1 + own * known);
  return static_cast<float>(stranger / static_cast<double>(knownOdds_.size()));
}

}  // namespace atlas
