#include "atlas/scoring/pooled_scorer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace atlas {
namespace {

enum PooledTerm : uint8_t { kPooledChart, kPooledCosine, kPooledSize, kPooledRunoff, kPooledTerms };

// These were all picked on validation data.
constexpr std::array<float, kPooledTerms> kPooledWeights{1, 1, 0.7F, 1};
constexpr float kUsualSharpness = 8;
// As the inverse variance of a prior on the sharpness's logarithm.
constexpr double kPriorStrength = 30;
// Samples that are held out do a little worse than new rows.
constexpr float kSharpnessLift = 1.05F;
constexpr size_t kMostProbes = 512;
// The squared distance between two unit rows of one class, where no class has two.
constexpr float kUsualDistance = 0.9F;
// How far one probe's strangeness is smeared. More probes are smeared less.
constexpr float kSmoothing = 0.08F;
// The runoff decides this share of a tie, and none of a lead this large.
constexpr float kRunoffShare = 0.65F;
constexpr float kClearLead = 0.3F;
// Its say grows from none to all as the smaller class grows between these sizes.
constexpr float kFewestForRunoff = 5;
constexpr float kEnoughForRunoff = 20;

constexpr float kLeastDistance = 1e-4F;

float logDistance(float squared) { return std::log(std::max(squared / kLeastDistance, 1.0F)) / 2; }

void measureTerms(const WhitenedCharts::Products& products, float distinct, Row distances) {
  const auto [zz, zm, mm] = products;
  distances[kPooledChart] = logDistance(zz - 2 * zm + mm);
  distances[kPooledCosine] = 1 - std::clamp(zm / std::sqrt(std::max(zz * mm, 1e-12F)), -1.0F, 1.0F);
  distances[kPooledSize] = 1 - 1 / std::sqrt(distinct);
}

/// Whitening helps to tell known classes apart. For telling them from all else, it pays only once
/// the classes have shown how they vary.
float plainShareFor(std::span<const PooledClass> classes) {
  constexpr float kLeastShare = 0.4F;
  constexpr float kHalfwayExamples = 10;
  float examples = 0;
  for (const PooledClass& each : classes)
    examples += each.distinct / static_cast<float>(classes.size());
  return std::lerp(kLeastShare, 1.0F, kHalfwayExamples / (kHalfwayExamples + examples));
}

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
  const float untested =
      std::min(kForOneClass + kGrowth * std::log(static_cast<float>(classes)), kUsualSharpness);
  return std::lerp(kUsualSharpness, untested,
                   kHalfwayProbes / (kHalfwayProbes + static_cast<float>(probes)));
}

/// The factor on the weights that gives the least cross-entropy, held near the expected one.
float fitSharpness(const EvidenceTable& evidence, std::span<const WhitenedCharts::Probe> probes) {
  Matrix costs = Matrix::uninitialized(probes.size(), evidence[0].classes());
  for (size_t row = 0; row < costs.rows(); ++row) {
    for (size_t label = 0; label < costs.cols(); ++label)
      costs[row][label] = evidence[row].cost(label, kPooledWeights);
    const float least = std::ranges::min(costs[row]);
    for (float& cost : costs[row]) cost -= least;
  }
  const float prior = expectedSharpness(costs.cols(), probes.size());
  // Bisection on the slope, in the logarithm of the sharpness over the prior.
  double low = -2;
  double high = 2;
  for (int round = 0; round < 12; ++round) {
    const double middle = (low + high) / 2;
    const auto sharpness = static_cast<float>(prior * std::exp(middle));
    double slope = kPriorStrength * middle;
    for (size_t row = 0; row < costs.rows(); ++row) {
      float shares = 0;
      float expected = 0;
      for (const float cost : costs[row]) {
        const float share = std::exp(-std::min(sharpness * cost, 50.0F));
        shares += share;
        expected += share * cost;
      }
      slope += sharpness * (costs[row][probes[row].label] - expected / shares);
    }
    (slope > 0 ? high : low) = middle;
  }
  return static_cast<float>(prior * std::exp((low + high) / 2));
}

/// A known input's strangeness as the gaps between classes suggest it. One example a class is
/// enough.
float strangenessFromGaps(std::span<const PooledClass> classes) {
  float sum = 0;
  for (const PooledClass& each : classes) {
    sum += logDistance(std::clamp(each.gap, Samples::kAlwaysDuplicate, kUsualDistance));
  }
  const auto count = static_cast<float>(classes.size());
  return std::lerp(sum / count, logDistance(kUsualDistance), 1 / count);
}

}  // namespace

std::vector<Term> PooledScorer::terms() {
  std::vector<Term> terms{{"chart", TermGroup::chart, kPooledWeights[kPooledChart]},
                          {"cosine", TermGroup::shared, kPooledWeights[kPooledCosine]},
                          {"size", TermGroup::shared, kPooledWeights[kPooledSize]},
                          {"runoff", TermGroup::shared, kPooledWeights[kPooledRunoff]}};
  for (Term& term : terms) {
    term.weight *= kUsualSharpness;
    term.calibrated = false;
    term.selfFitted = true;
  }
  return terms;
}

PooledScorer::PooledScorer(const std::vector<PooledClass>& classes)
    : charts_(classes),
      means_(classes),
      plainShare_(plainShareFor(classes)),
      sharpness_(expectedSharpness(classes.size(), 0)),
      strangeness_{strangenessFromGaps(classes)} {
  for (const PooledClass& each : classes) {
    distinct_.push_back(each.distinct);
    pages_.push_back(each.page);
  }
  testOnSamples(classes);
}

float PooledScorer::strangeness(ConstRow terms, float toMean, float distinct) const {
  // A mean of few examples is itself off the true one. This gives the distance to one example.
  const float plain = logDistance(2 * toMean * distinct / (distinct + 1));
  return std::lerp(terms[kPooledChart] + kPooledWeights[kPooledSize] * terms[kPooledSize], plain,
                   plainShare_);
}

void PooledScorer::testOnSamples(std::span<const PooledClass> classes) {
  const std::vector<WhitenedCharts::Probe> probes = chooseProbes(classes);
  if (probes.empty()) return;
  const std::vector<WhitenedCharts::Products> products = charts_.productsWithout(probes, classes);
  EvidenceTable evidence(probes.size(), classes.size(), kPooledTerms);
  const TermColumns out = evidence.part(0, probes.size(), 0, kPooledTerms);
  for (size_t row = 0; row < probes.size(); ++row) {
    const auto [ownLabel, sample] = probes[row];
    const PooledClass& own = classes[ownLabel];
    Matrix toMeans = means_.distancesTo(own.samples.rows().rowRange(sample, 1));
    // Without the sample, its class's mean lies further from it.
    const double rest = 1 - own.samples.weights()[sample] / own.chart.weight();
    toMeans[0][ownLabel] /= static_cast<float>(std::max(rest * rest, 1e-4));
    for (size_t label = 0; label < classes.size(); ++label) {
      const float distinct = std::max(distinct_[label] - (label == ownLabel ? 1.0F : 0.0F), 1.0F);
      const Row terms = out.distances(row, label);
      measureTerms(products[row * classes.size() + label], distinct, terms);
      out.match(row, label).distance = strangeness(terms, toMeans[0][label], distinct);
    }
    strangeness_.push_back(strangenessOf(evidence[row]));
  }
  sharpness_ = kSharpnessLift * fitSharpness(evidence, probes);
}

/// Two classes that are much alike differ along directions that only they share, and which the
/// scatter of all classes hides. So a close call is heard again under those two charts alone.
void PooledScorer::holdRunoff(ConstRow whitenedRow, size_t row, const TermColumns& out) const {
  using Place = std::pair<float, Label>;
  Place leader{kFar, 0};
  Place second{kFar, 0};
  for (Label label = 0; label < out.classes; ++label) {
    const Place own{costOf(out.distances(row, label), kPooledWeights), label};
    second = std::min(second, std::max(leader, own));
    leader = std::min(leader, own);
  }
  const float lead = second.first - leader.first;
  const float smaller = std::min(distinct_[leader.second], distinct_[second.second]);
  if (!(lead < kClearLead) || smaller <= kFewestForRunoff) return;
  const float say =
      kRunoffShare * (1 - lead / kClearLead) *
      std::min((smaller - kFewestForRunoff) / (kEnoughForRunoff - kFewestForRunoff), 1.0F);
  const float gain = say * (charts_.between(whitenedRow, leader.second, second.second) - lead);
  for (Label label = 0; label < out.classes; ++label) {
    const float side = label == leader.second ? -1.0F : label == second.second ? 1.0F : 0.0F;
    out.distances(row, label)[kPooledRunoff] = (std::abs(gain) + side * gain) / 2;
  }
}

void PooledScorer::score(const Query& query, const TermColumns& out) const {
  const Matrix rows = charts_.whitened(query.rows);
  const std::vector<WhitenedCharts::Products> products = charts_.products(rows);
  const Matrix toMeans = means_.distancesTo(query.rows);
  for (size_t row = 0; row < query.rows.rows(); ++row) {
    for (size_t label = 0; label < out.classes; ++label) {
      const Row terms = out.distances(row, label);
      measureTerms(products[row * out.classes + label], distinct_[label], terms);
      out.match(row, label) = {strangeness(terms, toMeans[row][label], distinct_[label]),
                               pages_[label], 0, pages_[label]};
    }
    holdRunoff(rows[row], row, out);
  }
}

std::vector<float> PooledScorer::fittedWeights() const {
  std::vector<float> weights(kPooledWeights.begin(), kPooledWeights.end());
  for (float& weight : weights) weight *= sharpness_;
  return weights;
}

std::optional<float> PooledScorer::familiarity(const RowEvidence& evidence) const {
  const float own = strangenessOf(evidence);
  const auto count = static_cast<float>(strangeness_.size());
  const float width = kSmoothing / std::cbrt(count);
  float stranger = 0;
  for (const float known : strangeness_)
    stranger += 1 / (1 + std::exp(std::min((own - known) / width, 80.0F)));
  return stranger / count;
}

}  // namespace atlas
