#include "atlas/models/charts/code_scorer.hpp"

#include <algorithm>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

enum CodeTerm : uint8_t { kCodeLandmark, kCodeChart, kCodeTerms };

// A class that its chart puts behind hardly ever makes up more cosine than this.
constexpr float kMostCosineGain = 0.1F;
// These two were fitted on validation data, for a class that its chart puts far behind: the most
// cosine that it makes up, and how much further away than the leader's its landmark usually lies.
constexpr float kMostCosineGainIfUnlikely = 0.055F;
constexpr float kGuessedCosineLoss = 0.12F;
// Of all that are guessed against the leader, if they made up that much.
constexpr float kMostOddsLeftInCode = 0.012F;

/// Searches the landmarks of the candidates that are `wanted`.
template <typename Wanted>
void searchInCode(ChartReadings& readings, ConstView codes, const Wanted& wanted,
                  const TermColumns& out) {
  readings.visit(true, wanted, [&](const ChartReadings::Group& group) {
    const Landmarks& landmarks = group.entry.landmarks();
    const LandmarkSearch search{.rounded = group.mayRoundLandmarks};
    const Label label = group.entry.label();
    const std::vector<Nearest> found =
        group.rows.size() == codes.rows()
            ? landmarks.nearest(codes, search)
            : landmarks.nearest(Matrix::gather(codes, group.rows), search);
    for (size_t i = 0; i < found.size(); ++i) {
      const size_t row = group.rows[i];
      Match& match = out.match(row, label);
      if (found[i].distance >= match.distance) continue;
      match = {found[i].distance, group.page, found[i].index, readings.bestChartPage(row, label)};
      out.distances(row, label)[kCodeLandmark] = found[i].distance;
      out.distances(row, label)[kCodeChart] = readings.leastUnexplained(row)[label];
    }
  });
}

/// Searches the leader's landmarks, then those of its likely rivals, and guesses the rest.
void searchLikelyInCode(ChartReadings& readings, const ChartQuery& query, const TermColumns& out) {
  const ConstRow weights = query.weights;
  std::vector<float> limits(out.rows());
  const auto likely = [&](const ChartReadings::Candidate& c) {
    return readings.leastUnexplained(c.row)[c.label] <= limits[c.row];
  };
  for (size_t row = 0; row < limits.size(); ++row)
    limits[row] = leastOf(readings.leastUnexplained(row));
  searchInCode(readings, query.codes, likely, out);

  std::vector<float> guesses(limits.size());
  for (size_t row = 0; row < limits.size(); ++row) {
    const float leader = out.distances(row, out[row].cheapest(weights).value_or(0))[kCodeLandmark];
    const float gain =
        readings.hasYoungEntry() ? leader : std::min(leader, kMostCosineGainIfUnlikely);
    const float even = limits[row] + gain * weights[kCodeLandmark] / weights[kCodeChart];
    limits[row] = readings.limitOfLikely(row, even, weights[kCodeChart], kMostOddsLeftInCode);
    guesses[row] = leader + kGuessedCosineLoss;
  }
  searchInCode(readings, query.codes, likely, out);
  for (size_t row = 0; row < limits.size(); ++row) {
    for (Label label = 0; label < out.classes; ++label) {
      const float unexplained = readings.leastUnexplained(row)[label];
      if (out.match(row, label).found() || unexplained == kFar) continue;
      const uint32_t page = readings.bestChartPage(row, label);
      out.match(row, label) = {guesses[row], page, 0, page, true};
      out.distances(row, label)[kCodeLandmark] = guesses[row];
      out.distances(row, label)[kCodeChart] = unexplained;
    }
  }
}

/// A matrix with a place for every row's code, in which only the `wanted` ones are filled in.
Matrix codesOfSome(const RandomCode& code, ConstView rows, const Rows& wanted) {
  const Matrix some = code.of(Matrix::gather(rows, wanted));
  Matrix all = Matrix::uninitialized(rows.rows(), kCodeSize);
  for (size_t i = 0; i < wanted.size(); ++i) std::ranges::copy(some[i], all[wanted[i]].begin());
  return all;
}

}  // namespace

std::vector<Term> CodeScorer::terms(bool charts) {
  // The article's hand-set weights: 1 over temperatures of 0.02 and 5.
  return {{"landmark", TermGroup::landmark, 50},
          {.name = "chart", .group = TermGroup::chart, .weight = 0.2F, .votes = charts}};
}

void CodeScorer::score(const ChartQuery& query, const TermColumns& out) const {
  const Matrix made = query.codes.rows() == 0 ? knowledge_.code.of(query.rows) : Matrix();
  ChartQuery coded = query;
  if (made.rows() > 0) coded.codes = made;
  ChartReadings readings(knowledge_, coded);
  if (guesses_ && query.mayGuessUnlikely()) return searchLikelyInCode(readings, coded, out);
  searchInCode(readings, coded.codes, [](const ChartReadings::Candidate&) { return true; }, out);
}

/// The charts name a leader. Codes are made and searched only where another class contends.
bool CodeScorer::classify(const ChartQuery& query, std::span<size_t> labels) const {
  if (!knowledge_.atlas.shape().charts) return false;
  ChartReadings readings(knowledge_, query);
  std::vector<float> limits = readings.findLeaders(labels);
  const float gain = readings.hasYoungEntry() ? 1 : kMostCosineGain;
  for (float& limit : limits)
    limit += gain * query.weights[kCodeLandmark] / query.weights[kCodeChart];
  const Rows contested = readings.contestedRows(limits);
  if (contested.empty()) return true;

  EvidenceTable evidence(labels.size(), knowledge_.classes(), kCodeTerms);
  const auto contends = [&](const ChartReadings::Candidate& c) {
    return readings.leastUnexplained(c.row)[c.label] <= limits[c.row];
  };
  searchInCode(readings, codesOfSome(knowledge_.code, query.rows, contested), contends,
               evidence.part(0, labels.size()));
  pickCheapest(evidence, contested, query.weights, labels);
  return true;
}

}  // namespace atlas
