#include "atlas/models/table/table_predictor.hpp"

#include <numeric>

namespace atlas {
namespace {

constexpr size_t kSeenTerm = kFittedTableTerms;
// The other terms together are worth this many sightings of the very same row.
constexpr double kSightingsOfVote = 2;

}  // namespace

std::vector<Term> tableTerms(const TableWeights& weights) {
  std::vector<Term> terms{{"share", TermGroup::shared, 1},  {"histogram", TermGroup::shared, 1},
                          {"linear", TermGroup::shared, 1}, {"nearest", TermGroup::landmark, 1},
                          {"hull", TermGroup::landmark, 1}, {"seen", TermGroup::landmark, 1}};
  for (size_t i = 0; i < terms.size(); ++i) {
    if (i < kFittedTableTerms) terms[i].weight = static_cast<float>(weights[i]);
    terms[i].selfFitted = true;
  }
  return terms;
}

TablePredictor::TablePredictor(const TableModel& model, const TablePredictor* earlier)
    : TermPredictor(model.classes(), model.pages()),
      model_(model),
      tuning_(model.fit().tuning()),
      derived_(model.fit().derived()),
      waiting_(model.waitingPage(earlier != nullptr ? &earlier->model_ : nullptr)) {
  setTerms(tableTerms(tuning_.weights));
  Batch fresh;
  for (const TableEntry& entry : waiting_.entries()) {
    const RowSample& own = entry.rowSample();
    for (size_t row = 0; row < own.size(); ++row) {
      if (derived_.stored.samples[entry.label()].weightOf(own.hashes()[row]) > 0) continue;
      fresh.rows.append(own.rows().rowRange(row, 1));
      fresh.labels.push_back(entry.label());
    }
  }
  newcomers_ = derived_.evidence.place(fresh);
}

void TablePredictor::score(const Query& query, const TermColumns& out) const {
  derived_.evidence.measure(query.rows, derived_.stored.shares, newcomers_, out);
  for (size_t row = 0; row < query.rows.rows(); ++row) {
    for (size_t label = 0; label < out.classes; ++label) {
      Match& match = out.match(row, label);
      match.landmarkPage = match.chartPage = derived_.stored.pages[label];
    }
    addSightings(hashOfRow(query.rows[row]), out, row);
  }
}

double TablePredictor::sightingsOf(uint64_t hash, Label label) const {
  const TableRows& stored = derived_.stored;
  const TableEntry* fresh = waiting_.find(label);
  return (hash <= stored.lastSureHash ? stored.samples[label].weightOf(hash) : 0) +
         (fresh != nullptr ? fresh->rowSample().weightOf(hash) : 0);
}

/// Adds each class's sightings to its probability p, as the term log(1 + sightings / p).
void TablePredictor::addSightings(uint64_t hash, const TermColumns& out, size_t row) const {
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

/// What each column says: the log-odds over the rival that are lost if it becomes a gap.
void TablePredictor::illustrate(const RowEvidence& evidence, Label label, Explanation& why) const {
  const std::vector<float> weights = weightsFor(evidence);
  why.rival = label;
  for (const RankedClass& each : ballot(evidence, 2).ranking) {
    if (why.rival == label) why.rival = each.label;
  }
  // Without the term `seen`, which belongs to no column.
  const auto odds = [&](const RowEvidence& of) {
    return costOf(of.distances[why.rival].first(kFittedTableTerms), weights) -
           costOf(of.distances[label].first(kFittedTableTerms), weights);
  };
  std::vector<float> row = why.input;
  for (size_t col = 0; col < row.size(); ++col) {
    row[col] = kGap;
    why.columns.push_back({{}, odds(evidence) - odds(evidenceOn({asConstView(row)})[0])});
    row[col] = why.input[col];
  }
}

}  // namespace atlas
