#include "atlas/scoring/table_scorer.hpp"

#include <numeric>

namespace atlas {
namespace {

constexpr size_t kSeenTerm = kFittedTableTerms;
// The other terms together are worth this many sightings of the very same row.
constexpr double kSightingsOfVote = 2;

}  // namespace

std::vector<Term> TableScorer::terms() {
  std::vector<Term> terms{{"share", TermGroup::shared, 1},  {"histogram", TermGroup::shared, 1},
                          {"linear", TermGroup::shared, 1}, {"nearest", TermGroup::landmark, 1},
                          {"hull", TermGroup::landmark, 1}, {"seen", TermGroup::landmark, 1}};
  for (size_t i = 0; i < terms.size(); ++i) {
    if (i < kFittedTableTerms) terms[i].weight = static_cast<float>(kPriorTableWeights[i]);
    terms[i].calibrated = false;
    terms[i].selfFitted = true;
  }
  return terms;
}

TableScorer::TableScorer(const Knowledge& knowledge)
    : tuning_(knowledge.table.tuning()),
      derived_(knowledge.table.derived(knowledge.atlas)),
      waiting_(knowledge.draft) {
  Batch fresh;
  for (const Entry& entry : waiting_.entries()) {
    const RowSample& own = entry.rowSample();
    for (size_t row = 0; row < own.size(); ++row) {
      if (derived_.stored.samples[entry.label()].weightOf(own.hashes()[row]) > 0) continue;
      fresh.rows.append(own.rows().rowRange(row, 1));
      fresh.labels.push_back(entry.label());
    }
  }
  newcomers_ = derived_.evidence.place(fresh);
}

std::vector<float> TableScorer::fittedWeights() const {
  std::vector<float> weights(tuning_.weights.begin(), tuning_.weights.end());
  weights.push_back(1);
  return weights;
}

void TableScorer::score(const Query& query, const TermColumns& out) const {
  derived_.evidence.measure(query.rows, derived_.stored.shares, newcomers_, out);
  for (size_t row = 0; row < query.rows.rows(); ++row) {
    for (size_t label = 0; label < out.classes; ++label) {
      Match& match = out.match(row, label);
      match.landmarkPage = match.chartPage = derived_.stored.pages[label];
    }
    addSightings(hashOfRow(query.rows[row]), out, row);
  }
}

double TableScorer::sightingsOf(uint64_t hash, Label label) const {
  const TableRows& stored = derived_.stored;
  const Entry* fresh = waiting_.find(label);
  return (hash <= stored.lastSureHash ? stored.samples[label].weightOf(hash) : 0) +
         (fresh != nullptr ? fresh->rowSample().weightOf(hash) : 0);
}

/// Adds each class's sightings to its probability p, as the term log(1 + sightings / p).
void TableScorer::addSightings(uint64_t hash, const TermColumns& out, size_t row) const {
  std::vector<double> costs(out.classes);
  for (size_t label = 0; label < out.classes; ++label) {
    costs[label] = std::inner_product(tuning_.weights.begin(), tuning_.weights.end(),
                                      out.distances(row, label).begin(), 0.0);
  }
  const double least = std::ranges::min(costs);
  double sum = 0;
  for (const double cost : costs) sum += std::exp(least - cost);
  for (size_t label = 0; label < out.classes; ++label) {
    const double seen = sightingsOf(hash, static_cast<Label>(label));
    if (seen == 0) continue;
    const double logP = least - costs[label] - std::log(sum);
    const double sightings = seen / (kSightingsOfVote * derived_.stored.usualWeight);
    out.distances(row, label)[kSeenTerm] =
        static_cast<float>(logP - std::log(std::exp(logP) + sightings));
  }
}

}  // namespace atlas
