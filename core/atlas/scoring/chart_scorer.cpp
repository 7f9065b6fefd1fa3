#include "atlas/scoring/chart_scorer.hpp"

#include <algorithm>
#include <array>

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

float costSoFar(const TermColumns& out, size_t row, Label label, ConstRow weights) {
  return out.match(row, label).found() ? costOf(out.distances(row, label), weights) : kFar;
}

/// Adds to each leader's unexplained distance what landmarks could still make up against it.
void addMargins(ChartReadings& readings, ConstRow weights, Row limits) {
  const float share = readings.hasYoungEntry() ? 1 : kMostShareGained;
  const float factor = share * (weights[kAlongChart] + weights[kToHull]) / weights[kOffChart];
  const std::vector<float> least(limits.begin(), limits.end());
  const auto leads = [&](const Candidate& c) { return c.unexplained <= least[c.row]; };
  readings.visit(false, leads, [&](const ChartReadings::Group& group) {
    const std::vector<Nearest> found = group.nearestOnChart(0);
    for (size_t i = 0; i < found.size(); ++i) {
      const size_t row = group.rows[i];
      limits[row] = std::max(limits[row], least[row] + factor * found[i].distance);
    }
  });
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
void ChartScorer::search(ChartReadings& readings, ConstRow weights, const Wanted& wanted,
                         const TermColumns& out) const {
  readings.visit(true, wanted, [&](const ChartReadings::Group& group) {
    const Label label = group.entry.label();
    const std::vector<Nearest> found = group.nearestOnChart(hull_);
    for (size_t i = 0; i < found.size(); ++i) {
      const size_t row = group.rows[i];
      const float distance = found[i].distance + group.unexplained[i];
      const std::array<float, kChartTerms> here{found[i].distance, group.unexplained[i],
                                                std::min(found[i].hull, kMostHullRatio * distance)};
      if (!(costOf(here, weights) < costSoFar(out, row, label, weights))) continue;
      std::ranges::copy(here, out.distances(row, label).begin());
      out.match(row, label) = {distance, group.page, found[i].index, group.page};
    }
  });
}

void ChartScorer::score(const Query& query, const TermColumns& out) const {
  ChartReadings readings(knowledge_, query);
  const ConstRow weights = query.weights;
  const auto hasBestChart = [&](const Candidate& c) {
    return query.exhaustive || c.unexplained <= readings.leastUnexplained(c.row)[c.label];
  };
  search(readings, weights, hasBestChart, out);
  // What a chart leaves unexplained is a lower bound on its entry's cost.
  const auto couldWin = [&](const Candidate& c) {
    return weights[kOffChart] * c.unexplained < costSoFar(out, c.row, c.label, weights);
  };
  search(readings, weights, couldWin, out);
}

/// The charts name a leader. Landmarks are searched only where another class contends.
bool ChartScorer::classify(const Query& query, std::span<size_t> labels) const {
  ChartReadings readings(knowledge_, query);
  std::vector<float> limits = readings.findLeaders(labels);
  addMargins(readings, query.weights, limits);
  const Rows contested = readings.contestedRows(limits);
  if (contested.empty()) return true;

  EvidenceTable evidence(labels.size(), knowledge_.classes(), kChartTerms);
  const auto contends = [&](const Candidate& c) { return c.unexplained <= limits[c.row]; };
  search(readings, query.weights, contends, evidence.part(0, labels.size(), 0, kChartTerms));
  pickCheapest(evidence, contested, query.weights, labels);
  return true;
}

}  // namespace atlas
