#include "atlas/review/scores.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace atlas {

double shareOf(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::vector<ClassScore> classScores(std::span<const Graded> answers, size_t labels) {
  std::vector<ClassScore> classes(labels);
  for (const Graded& each : answers) {
    classes[each.truth].count += each.count;
    if (each.answer != Graded::kNoAnswer) classes[each.answer].answered += each.count;
    if (each.right()) classes[each.truth].correct += each.count;
  }
  return classes;
}

double macroMean(std::span<const ClassScore> classes, double (ClassScore::*figure)() const) {
  double sum = 0;
  double present = 0;
  for (const ClassScore& each : classes) {
    if (each.count + each.answered == 0) continue;
    sum += (each.*figure)();
    ++present;
  }
  return present == 0 ? 0 : sum / present;
}

std::optional<double> areaUnderCurve(std::span<const Graded> answers) {
  std::map<double, std::array<double, 2>> byScore;
  for (const Graded& each : answers) {
    if (each.truth > 1 || each.answer > 1) continue;
    byScore[each.answer == 1 ? each.probability : 1.0 - each.probability][each.truth] += each.count;
  }
  double zeros = 0;
  double ones = 0;
  double orderedPairs = 0;
  for (const auto& [score, counts] : byScore) {
    orderedPairs += counts[1] * (zeros + counts[0] / 2);
    zeros += counts[0];
    ones += counts[1];
  }
  return zeros * ones > 0 ? std::optional(orderedPairs / (zeros * ones)) : std::nullopt;
}

Reliability reliabilityOf(std::span<const Graded> answers) {
  constexpr size_t kBins = 10;
  std::array<ProbabilityBin, kBins> sums{};
  double total = 0;
  for (const Graded& each : answers) {
    if (each.answer == Graded::kNoAnswer) continue;
    ProbabilityBin& bin = sums[std::min(static_cast<size_t>(each.probability * kBins), kBins - 1)];
    bin.count += each.count;
    bin.probability += static_cast<double>(each.probability) * each.count;
    bin.accuracy += each.right() ? each.count : 0;
    total += each.count;
  }
  Reliability all;
  for (size_t i = 0; i < kBins; ++i) {
    const ProbabilityBin& sum = sums[i];
    if (sum.count == 0) continue;
    const auto count = static_cast<double>(sum.count);
    all.error += std::abs(sum.probability - sum.accuracy) / total;
    all.bins.push_back(
        {static_cast<double>(i) / kBins, sum.count, sum.probability / count, sum.accuracy / count});
  }
  return all;
}

std::vector<CoveragePoint> coverageCurve(std::span<const Graded> answers, size_t steps) {
  uint64_t total = 0;
  for (const Graded& each : answers) total += each.count;
  std::vector<Graded> sorted(answers.begin(), answers.end());
  std::erase_if(sorted, [](const Graded& each) { return each.answer == Graded::kNoAnswer; });
  std::ranges::sort(sorted, std::greater(), &Graded::probability);
  std::vector<CoveragePoint> curve;
  uint64_t used = 0;
  uint64_t right = 0;
  uint64_t reached = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    used += sorted[i].count;
    right += sorted[i].right() ? sorted[i].count : 0;
    const uint64_t step = used * steps / total;
    const bool last = i + 1 == sorted.size();
    if (!last && (step == reached || sorted[i + 1].probability == sorted[i].probability)) continue;
    reached = step;
    curve.push_back({sorted[i].probability, shareOf(used, total), shareOf(right, used)});
  }
  return curve;
}

std::pair<double, double> wilsonInterval(double share, double rows) {
  constexpr double kDeviations = 1.96;
  if (rows <= 0) return {0, 1};
  const double prior = kDeviations * kDeviations / rows;
  const double centre = (share + prior / 2) / (1 + prior);
  const double reach = std::sqrt(prior * share * (1 - share) + prior * prior / 4) / (1 + prior);
  return {std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

}  // namespace atlas
