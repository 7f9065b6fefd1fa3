#include "atlas/memory/same_world.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// The squared distance between two means of a class may be so many times what chance gives, plus a
// share of the class's variance: over all classes, and for any one.
constexpr double kChanceOverAll = 3;
constexpr double kShiftOverAll = 0.02;
constexpr double kChanceOfOne = 8;
constexpr double kShiftOfOne = 0.15;
// Few examples could pass for any world, so chance excuses no more than this share.
constexpr double kMostShift = 0.3;
// Between two variances.
constexpr double kMostSpreadRatio = 2;

using EntryPairs = std::vector<std::pair<const ChartEntry*, const ChartEntry*>>;

double examplesOf(const ChartEntry& entry) { return static_cast<double>(entry.examples()); }

/// What lies off the chart is taken to be spread evenly.
double varianceAlong(const Chart& chart, ConstRow direction) {
  const std::vector<float> deviations = chart.deviations();
  double along = 0;
  double rest = 1;
  for (size_t i = 0; i < chart.rank(); ++i) {
    const double share = std::pow(dot(chart.directions()[i], direction), 2);
    along += share * deviations[i] * deviations[i];
    rest -= share;
  }
  const auto others = static_cast<double>(std::max<size_t>(direction.size() - chart.rank(), 1));
  return along + std::max(rest * (chart.variance() - squaredNorm(deviations)), 0.0) / others;
}

/// Whether the first classes vary along their strongest direction far more than the second do.
/// Chance alone adds to that of a sample, as Marchenko and Pastur showed.
bool variesOtherwise(const EntryPairs& pairs) {
  double found = 0;
  double expected = 0;
  for (const auto& [own, other] : pairs) {
    const Chart& chart = *own->chart();
    if (chart.rank() == 0 || other->chart()->rank() == 0) continue;
    const double chance = chart.variance() * (1 / examplesOf(*own) + 1 / examplesOf(*other));
    found += std::pow(chart.deviations().front(), 2);
    expected += std::pow(
        std::sqrt(varianceAlong(*other->chart(), chart.directions()[0])) + std::sqrt(chance), 2);
  }
  return found > kMostSpreadRatio * expected;
}

}  // namespace

bool showSameWorld(const ChartPage& one, const ChartPage& other) {
  EntryPairs pairs;
  for (const ChartEntry& entry : one.entries()) {
    if (const ChartEntry* match = other.find(entry.label())) pairs.emplace_back(&entry, match);
  }
  if (pairs.empty() || 2 * pairs.size() < std::min(one.entries().size(), other.entries().size()))
    return false;

  double shifts = 0;
  double chances = 0;
  double variances = 0;
  for (const auto& [a, b] : pairs) {
    const double variance =
        (a->chart()->variance() * examplesOf(*a) + b->chart()->variance() * examplesOf(*b)) /
        std::max(examplesOf(*a) + examplesOf(*b) - 2, 1.0);
    const double chance = variance * (1 / examplesOf(*a) + 1 / examplesOf(*b));
    const double shift = squaredDistance(a->chart()->mean(), b->chart()->mean());
    if (shift > kChanceOfOne * chance + kShiftOfOne * variance) return false;
    shifts += shift;
    chances += chance;
    variances += variance;
  }
  if (shifts >
      std::min(kChanceOverAll * chances + kShiftOverAll * variances, kMostShift * variances))
    return false;
  // A copy is no second sample, and would only count each example twice.
  if (shifts == 0 && one.examples() == other.examples()) return false;
  if (variesOtherwise(pairs)) return false;
  for (auto& [a, b] : pairs) std::swap(a, b);
  return !variesOtherwise(pairs);
}

}  // namespace atlas
