#include "atlas/models/charts/chart_scorer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

using Candidate = ChartReadings::Candidate;

enum ChartTerm : uint8_t { kAlongChart, kOffChart, kToHull, kChartTerms };

// A class that its chart puts behind hardly ever makes up more than this share of the leader's
// distance to its landmark.
constexpr float kMostShareGained = 0.55F;

// The ridge keeps a hull away from its own corners. Without a cap, an input that was taught could
// lose to a class that only surrounds it.
constexpr float kMostHullRatio = 10;

// Fitted on validation data: where the nearest landmark of an unlikely class usually lies.
constexpr float kGuessPerLeader = 1.1F;
constexpr float kGuessPerUnexplained = 0.26F;
constexpr float kGuessedHullShare = 0.58F;
// The most odds against the leader that are left to guesses: of all the classes whose landmarks are
// not searched if they made up as much as they might, and of one whose hull were 0.
constexpr float kMostOddsUnsearched = 0.03F;
constexpr float kMostOddsWithoutHull = 0.005F;
// Products in 16 bits can swap two landmarks that are this close, as a share of the row's square.
constexpr float kRoundingMargin = 4e-5F;

float costSoFar(const TermColumns& out, size_t row, Label label, ConstRow weights) {
  return out.match(row, label).found() ? costOf(out.distances(row, label), weights) : kFar;
}

/// Adds to each leader's unexplained distance, `least`, what landmarks could still make up against
/// it. With only the first few of its landmarks, that comes out too large but never too small.
void setLimits(ChartReadings& readings, ConstRow weights, ConstRow least, size_t landmarks,
               Row limits) {
  const float share = readings.hasYoungEntry() ? 1 : kMostShareGained;
  const float factor = share * (weights[kAlongChart] + weights[kToHull]) / weights[kOffChart];
  std::ranges::copy(least, limits.begin());
  const auto leads = [&](const Candidate& c) { return c.unexplained <= least[c.row]; };
  readings.visit(false, leads, [&](const ChartReadings::Group& group) {
    const std::vector<Nearest> found = group.nearestOnChart({.among = landmarks});
    for (size_t i = 0; i < found.size(); ++i) {
      const size_t row = group.rows[i];
      limits[row] = std::max(limits[row], least[row] + factor * found[i].distance);
    }
  });
}

/// The terms of a class whose landmarks are not searched.
std::array<float, kChartTerms> guessedTerms(float unexplained, ConstRow leader) {
  const float landmark = kGuessPerLeader * leader[kAlongChart] + kGuessPerUnexplained * unexplained;
  return {landmark, unexplained, leader[kToHull] > 0 ? kGuessedHullShare * landmark : 0};
}

/// What a class must stay under to bear on a row's probabilities.
struct Limits {
  float unexplained;
  float costWithoutHull;
};

Limits limitsFor(const ChartReadings& readings, size_t row, ConstRow weights,
                 const TermColumns& out) {
  const RowEvidence evidence = out[row];
  const ConstRow leader = evidence.distances[evidence.cheapest(weights).value_or(0)];
  const ConstRow unexplained = readings.leastUnexplained(row);
  float first = kFar;
  float second = kFar;
  size_t searched = 0;
  for (size_t label = 0; label < out.classes; ++label) {
    const Match& match = evidence.matches[label];
    searched += match.found() ? 1 : 0;
    const float distance =
        match.found() ? match.distance
                      : unexplained[label] + guessedTerms(unexplained[label], leader)[kAlongChart];
    second = std::min(second, std::max(first, distance));
    first = std::min(first, distance);
  }
  if (second == kFar) return {kFar, kFar};
  const float share = readings.hasYoungEntry() ? 1 : kMostShareGained;
  const float along =
      weights[kAlongChart] * leader[kAlongChart] + weights[kToHull] * leader[kToHull];
  const float unit = std::max((first + second) / 2, 1e-20F);
  const float limit =
      readings.limitOfLikely(row, leader[kOffChart] + share * along / weights[kOffChart],
                             weights[kOffChart] / unit, kMostOddsUnsearched);
  // Once the leader has a rival, the vote's unit matters, and that needs the true two nearest.
  return {searched < 2 ? limit : std::max(limit, second - (1 - share) * leader[kAlongChart]),
          costOf(leader, weights) - unit * std::log(kMostOddsWithoutHull)};
}

}  // namespace

std::vector<Term> ChartScorer::terms(size_t hull) {
  // The weights were picked on validation data.
  return {{"landmark", TermGroup::landmark, 3},
          {"chart", TermGroup::chart, 14},
          {.name = "hull", .group = TermGroup::landmark, .weight = 10, .votes = hull > 0}};
}

/// Searches the landmarks of the candidates that are `wanted`, and keeps each class's best page.
template <typename Wanted>
void ChartScorer::search(ChartReadings& readings, const ChartQuery& query, const Wanted& wanted,
                         ConstRow hullLimits, const TermColumns& out) const {
  const ConstRow weights = query.weights;
  std::vector<float> mostForHull;
  readings.visit(true, wanted, [&](const ChartReadings::Group& group) {
    const ChartEntry& entry = group.entry;
    const Label label = entry.label();
    mostForHull.resize(hullLimits.empty() ? 0 : group.rows.size());
    for (size_t i = 0; i < mostForHull.size(); ++i) {
      mostForHull[i] = (hullLimits[group.rows[i]] - weights[kOffChart] * group.unexplained[i]) /
                       weights[kAlongChart];
    }
    std::vector<Nearest> found = group.nearestOnChart({.hull = hull_, .mostForHull = mostForHull});
    for (size_t i = 0; i < found.size(); ++i) {
      const size_t row = group.rows[i];
      if (group.rounded && found[i].hullMargin < kRoundingMargin * readings.energy(row)) {
        const Chart::Placed placed = entry.chart()->place(query.rows.rowRange(row, 1));
        found[i] = entry.landmarks().nearest(placed.coordinates(), {.hull = hull_}).front();
      }
      const bool guessed = found[i].hull == kFar;
      if (guessed) found[i].hull = kGuessedHullShare * found[i].distance;
      const float distance = found[i].distance + group.unexplained[i];
      const std::array<float, kChartTerms> here{found[i].distance, group.unexplained[i],
                                                std::min(found[i].hull, kMostHullRatio * distance)};
      if (!(costOf(here, weights) < costSoFar(out, row, label, weights))) continue;
      std::ranges::copy(here, out.distances(row, label).begin());
      out.match(row, label) = {distance, group.page, found[i].index, group.page, guessed};
    }
  });
}

/// Searches the leader's landmarks, then those of its likely rivals, and guesses the rest.
void ChartScorer::searchLikely(ChartReadings& readings, const ChartQuery& query,
                               const TermColumns& out) const {
  const ConstRow weights = query.weights;
  std::vector<float> hullLimits(out.rows(), kFar);
  std::vector<float> limits(out.rows());
  for (size_t row = 0; row < limits.size(); ++row)
    limits[row] = leastOf(readings.leastUnexplained(row));
  const auto likely = [&](const Candidate& c) {
    return c.unexplained <= limits[c.row] &&
           weights[kOffChart] * c.unexplained < costSoFar(out, c.row, c.label, weights);
  };
  for (Rows open = rowsBetween(0, limits.size()); !open.empty();) {
    search(readings, query, likely, hullLimits, out);
    std::erase_if(open, [&](size_t row) {
      const float before = limits[row];
      const Limits now = limitsFor(readings, row, weights, out);
      limits[row] = std::max(before, now.unexplained);
      hullLimits[row] = now.costWithoutHull;
      return std::ranges::none_of(readings.leastUnexplained(row), [&](float unexplained) {
        return unexplained > before && unexplained <= limits[row];
      });
    });
  }
  search(readings, query, likely, hullLimits, out);  // A class's other pages.
  for (size_t row = 0; row < limits.size(); ++row) {
    const ConstRow leader = out.distances(row, out[row].cheapest(weights).value_or(0));
    for (Label label = 0; label < out.classes; ++label) {
      const float unexplained = readings.leastUnexplained(row)[label];
      if (out.match(row, label).found() || unexplained == kFar) continue;
      const std::array<float, kChartTerms> terms = guessedTerms(unexplained, leader);
      std::ranges::copy(terms, out.distances(row, label).begin());
      const uint32_t page = readings.bestChartPage(row, label);
      out.match(row, label) = {unexplained + terms[kAlongChart], page, 0, page, true};
    }
  }
}

void ChartScorer::score(const ChartQuery& query, const TermColumns& out) const {
  ChartReadings readings(knowledge_, query);
  const ConstRow weights = query.weights;
  if (guesses_ && query.mayGuessUnlikely()) return searchLikely(readings, query, out);
  const auto hasBestChart = [&](const Candidate& c) {
    return query.exhaustive || c.unexplained <= readings.leastUnexplained(c.row)[c.label];
  };
  search(readings, query, hasBestChart, {}, out);
  // What a chart leaves unexplained is a lower bound on its entry's cost.
  const auto couldWin = [&](const Candidate& c) {
    return weights[kOffChart] * c.unexplained < costSoFar(out, c.row, c.label, weights);
  };
  search(readings, query, couldWin, {}, out);
}

/// The charts name a leader. Landmarks are searched only where another class contends.
bool ChartScorer::classify(const ChartQuery& query, std::span<size_t> labels) const {
  ChartReadings readings(knowledge_, query);
  constexpr size_t kFirstLandmarks = 64;
  std::vector<float> least = readings.findLeaders(labels);
  std::vector<float> limits(least.size());
  setLimits(readings, query.weights, least, kFirstLandmarks, limits);
  if (readings.contestedRows(limits).empty()) return true;
  for (size_t row = 0; row < least.size(); ++row) least[row] = std::min(least[row], limits[row]);
  setLimits(readings, query.weights, least, SIZE_MAX, limits);
  const Rows contested = readings.contestedRows(limits);
  if (contested.empty()) return true;

  EvidenceTable evidence(labels.size(), knowledge_.classes(), kChartTerms);
  const auto contends = [&](const Candidate& c) { return c.unexplained <= limits[c.row]; };
  search(readings, query, contends, {}, evidence.part(0, labels.size()));
  pickCheapest(evidence, contested, query.weights, labels);
  return true;
}

}  // namespace atlas
