#include "atlas/review/outcomes.hpp"

#include <algorithm>
#include <cmath>

namespace atlas {
namespace {

using Route = Outcome::Route;

// Half-lives, in units of `rowsPerMistake`. Which scores come changes quickly as a neuron learns.
// What a score means changes slowly, and takes more outcomes to tell.
constexpr double kHalfLifeOfScores = 40;
constexpr double kHalfLifeOfMeaning = 200;

/// The limit allows for this many standard errors more mistakes than it expects. A young record
/// needs more, since the prior then makes the error look smaller than it is.
double safetyMargin(double trafficRows, float precision) {
  return 0.75 + 1.25 * std::exp2(-trafficRows / rowsPerMistake(precision) / kHalfLifeOfScores);
}

/// The share of sure answers that are taught though nobody asked: 1 if every row is. It goes by the
/// right ones, since people report wrong answers far more readily, and those alone would make the
/// neuron look worse than it is.
double unaskedShare(std::span<const Outcome> outcomes) {
  double taught = 0;
  double expected = 0;
  for (const Outcome& each : outcomes) {
    if (each.wrong()) continue;
    if (each.route == Route::unasked) ++taught;
    if (each.route == Route::checked) expected += 1 / each.chance - 1;
  }
  return taught == 0 ? 0 : taught / std::max(taught, expected);
}

/// A check stands for the sure answers that were not drawn (Horvitz and Thompson), as far as those
/// do not stand for themselves.
double rowsBehind(const Outcome& outcome, double unasked) {
  if (outcome.route == Route::unasked) return unasked;
  return 1 + (1 / outcome.chance - 1) * (1 - unasked * unasked);
}

/// An outcome whose score might be sure.
struct Contender {
  float score;
  double logOdds;  ///< Of a mistake, by the score.
  double wrong;
  double trust;   ///< Its weight in telling what scores mean.
  double rows;    ///< Of traffic.
  double recent;  ///< The same, faded with age.
};

/// The highest score first.
std::vector<Contender> contendersOf(std::span<const Outcome> outcomes, float precision) {
  const double unasked = unaskedShare(outcomes);
  const double leastDoubt = std::min(1e-3, (1 - precision) / 20.0);
  std::vector<Contender> all;
  double age = 0;
  for (size_t i = outcomes.size(); i-- > 0;) {
    const Outcome& each = outcomes[i];
    const double rows = rowsBehind(each, unasked);
    age += rows / rowsPerMistake(precision);
    if (each.score < kLeastSureScore || rows == 0) continue;
    const double doubt = std::max(1.0 - each.score, leastDoubt);
    all.push_back({each.score, std::log(doubt / (1 - doubt)), each.wrong() ? 1.0 : 0.0,
                   std::min(rows, 1.0) * std::exp2(-age / kHalfLifeOfMeaning), rows,
                   rows * std::exp2(-age / kHalfLifeOfScores)});
  }
  std::ranges::stable_sort(all, std::greater(), &Contender::score);
  return all;
}

/// The true risk of a mistake, as logit(risk) = shift + slope · logOdds (Platt scaling). Its prior
/// is that scores mean what they say. Only the score decides which rows are taught, so the fit
/// needs no weights for the checks, and is far steadier than a count of their few mistakes.
class RiskCurve {
 public:
  explicit RiskCurve(std::span<const Contender> contenders) {
    constexpr int kMostNewtonSteps = 12;
    for (int step = 0; step < kMostNewtonSteps && improve(contenders) > 1e-2; ++step) {
    }
  }

  double operator()(double logOdds) const { return 1 / (1 + std::exp(-shift_ - slope_ * logOdds)); }
  /// The standard error of a quantity that has these derivatives.
  double error(double byShift, double bySlope) const {
    const double spread =
        slopes_ * byShift * byShift - 2 * mixed_ * byShift * bySlope + shifts_ * bySlope * bySlope;
    return std::sqrt(std::max(spread, 0.0) / determinant());
  }

 private:
  static constexpr double kShiftPrior = 1;
  static constexpr double kSlopePrior = 4;

  double determinant() const { return shifts_ * slopes_ - mixed_ * mixed_; }

  /// Returns the length of Newton's step.
  double improve(std::span<const Contender> contenders) {
    double byShift = -kShiftPrior * shift_;
    double bySlope = -kSlopePrior * (slope_ - 1);
    shifts_ = kShiftPrior;
    slopes_ = kSlopePrior;
    mixed_ = 0;
    for (const Contender& each : contenders) {
      const double risk = (*this)(each.logOdds);
      byShift += each.trust * (each.wrong - risk);
      bySlope += each.trust * (each.wrong - risk) * each.logOdds;
      const double curvature = each.trust * risk * (1 - risk);
      shifts_ += curvature;
      mixed_ += curvature * each.logOdds;
      slopes_ += curvature * each.logOdds * each.logOdds;
    }
    const double toShift = (slopes_ * byShift - mixed_ * bySlope) / determinant();
    const double toSlope = (shifts_ * bySlope - mixed_ * byShift) / determinant();
    // Log-odds reach −7 and less, where a whole step of the slope would overshoot.
    const double length = std::max(std::abs(toShift), 4 * std::abs(toSlope));
    shift_ += toShift / std::max(length, 1.0);
    slope_ += toSlope / std::max(length, 1.0);
    return length;
  }

  double shift_ = 0;
  double slope_ = 1;
  // The Hessian.
  double shifts_ = 0;
  double mixed_ = 0;
  double slopes_ = 0;
};

}  // namespace

double rowsPerMistake(float precision) { return std::max(20.0, 1 / (1.0 - precision)); }

double trafficOf(std::span<const Outcome> outcomes) {
  const double unasked = unaskedShare(outcomes);
  double rows = 0;
  for (const Outcome& each : outcomes) rows += rowsBehind(each, unasked);
  return rows;
}

float limitFor(std::span<const Outcome> outcomes, float precision) {
  constexpr size_t kLeastOutcomes = 10;
  const std::vector<Contender> all = contendersOf(outcomes, precision);
  if (all.size() < kLeastOutcomes) return kNeverSure;
  const RiskCurve riskOf(all);
  const double margin = safetyMargin(trafficOf(outcomes), precision);
  float limit = kNeverSure;
  // Sums over all contenders so far.
  struct {
    double rows, recent, expected, byShift, bySlope, counted, countedVariance;
  } sum{};
  for (size_t i = 0; i < all.size(); ++i) {
    const Contender& each = all[i];
    const double risk = riskOf(each.logOdds);
    sum.rows += each.rows;
    sum.recent += each.recent;
    sum.expected += each.recent * risk;
    sum.byShift += each.recent * risk * (1 - risk);
    sum.bySlope += each.recent * risk * (1 - risk) * each.logOdds;
    sum.counted += each.recent * each.wrong;
    sum.countedVariance += each.recent * each.recent * each.wrong;
    const bool tied = i + 1 < all.size() && all[i + 1].score == each.score;
    if (tied || sum.rows < rowsPerMistake(precision)) continue;
    // The plain count overrules a curve that is clearly too hopeful.
    const double mistakes = std::max(sum.expected + margin * riskOf.error(sum.byShift, sum.bySlope),
                                     sum.counted - std::sqrt(sum.countedVariance));
    if (mistakes <= (1 - precision) * sum.recent) limit = each.score;
  }
  return limit;
}

float noveltyOf(std::span<const Outcome> outcomes) {
  // In lessons, since those are what teaches the neuron a new class.
  constexpr float kHalfLife = 100;
  constexpr float kLabelsToOutdateAll = 2;
  const float fade = std::exp2(-1 / kHalfLife);
  float recent = 0;
  // Labels are numbered as they come.
  std::optional<Label> newest;
  for (const Outcome& each : outcomes) {
    const Label known = std::max(newest.value_or(each.truth), each.answer);
    recent = fade * recent + (each.truth > known ? 1.0F : 0.0F);
    newest = std::max(known, each.truth);
  }
  return std::min(recent / kLabelsToOutdateAll, 1.0F);
}

/// Page's CUSUM test, of odds of a mistake that are `kWorse` times those allowed or foreseen.
std::optional<size_t> latestChange(std::span<const Outcome> outcomes, float precision) {
  constexpr double kWorse = 5;
  constexpr double kAlarm = 6;
  const bool allAreTaught = unaskedShare(outcomes) > 0.5;
  std::optional<size_t> change;
  size_t start = 0;
  double evidence = 0;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const Outcome& each = outcomes[i];
    if (each.route == Route::asked || (each.route == Route::unasked && !allAreTaught)) continue;
    if (evidence <= 0) start = i;
    const double foreseen = 1 - std::min(precision, each.score);
    evidence = std::max(evidence, 0.0) + (each.wrong() ? std::log(kWorse) : 0) -
               std::log1p((kWorse - 1) * foreseen);
    if (evidence < kAlarm) continue;
    change = start;
    evidence = 0;
  }
  return change;
}

}  // namespace atlas
