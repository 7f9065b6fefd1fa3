#include "atlas/model/term_predictor.hpp"

#include <array>

#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

/// These classes with their scores and distances.
std::vector<RankedClass> classesOf(const Rows& labels, const RowEvidence& evidence,
                                   std::span<const Term> terms, ConstRow weights) {
  constexpr std::array kScores{&RankedClass::landmarkScore, &RankedClass::chartScore,
                               &RankedClass::sharedScore};
  constexpr auto kDistances = std::to_array<std::pair<std::string_view, float EvidenceTerms::*>>(
      {{"landmark", &EvidenceTerms::landmark},
       {"chart", &EvidenceTerms::chart},
       {"hull", &EvidenceTerms::hull},
       {"shared", &EvidenceTerms::shared}});
  std::vector<RankedClass> classes(labels.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    const Match& match = evidence.matches[labels[i]];
    classes[i].label = labels[i];
    classes[i].evidence = {{}, match.landmarkPage, match.landmarkIndex, match.chartPage};
    classes[i].guessed = match.guessed;
  }
  for (size_t term = 0; term < terms.size(); ++term) {
    const auto score = kScores[static_cast<size_t>(terms[term].group)];
    const auto field = std::ranges::find(kDistances, terms[term].name,
                                         [](const auto& each) { return each.first; });
    const auto kept = field != kDistances.end() ? field->second : nullptr;
    const float weight = weights[term];
    const ConstView distances = evidence.distances.colRange(term, 1);
    for (RankedClass& each : classes) {
      const float distance = distances[each.label][0];
      each.*score -= weight * distance;
      if (kept != nullptr) each.evidence.distances.*kept = distance;
    }
  }
  return classes;
}

Query secondLookAt(ConstRow row) {
  return {.rows = asConstView(row), .precise = true, .occasional = true};
}

}  // namespace

std::vector<double> temperedSoftmax(ConstRow costs, float temperature) {
  // With fewer, probabilities in doubles cost next to nothing.
  constexpr size_t kClassesForVectors = 64;
  if (costs.size() < kClassesForVectors) {
    return softmax(costs, [temperature](double lead) { return lead / temperature; });
  }
  std::vector<float> odds(costs.size());
  scale(odds, 1 / exponentials(odds, -1 / temperature, costs, leastOf(costs)), odds);
  return {odds.begin(), odds.end()};
}

/// Few enough to stay in the cache, and enough that each page and class gets several.
size_t TermPredictor::rowsPerPass() const {
  const size_t wanted = std::max(72 * pages_, 4 * classes_);
  return rowsPerPassFor(classes_, std::clamp(wanted, kRowsPerTask, 10 * kRowsPerTask));
}

std::vector<float> TermPredictor::weightsFor(const RowEvidence& /*evidence*/) const {
  std::vector<float> weights(terms_.size());
  std::ranges::transform(terms_, weights.begin(), &Term::weight);
  return weights;
}

std::vector<double> TermPredictor::shares(const RowEvidence& /*evidence*/, ConstRow costs) const {
  return temperedSoftmax(costs, 1);
}

EvidenceTable TermPredictor::evidenceOn(const Query& query) const {
  EvidenceTable table(query.rows.rows(), classes_, terms_.size());
  score(query, table.part(0, table.rows()));
  return table;
}

Answer TermPredictor::ballot(const RowEvidence& evidence, size_t top) const {
  const std::vector<float> weights = weightsFor(evidence);
  const std::vector<float> costs = evidence.costs(weights);
  const std::vector<double> all = shares(evidence, costs);
  const size_t best = (std::ranges::find(costs, leastOf(costs)) - costs.begin()) % costs.size();
  const Rows labels = top == kInLabelOrder ? rowsBetween(0, costs.size()) : leastFirst(costs, top);
  std::vector<RankedClass> ranking = classesOf(labels, evidence, terms_, weights);
  for (RankedClass& each : ranking) each.probability = static_cast<float>(all[each.label]);
  return {
      .label = best, .probability = static_cast<float>(all[best]), .ranking = std::move(ranking)};
}

Answer TermPredictor::answerFrom(const RowEvidence& evidence, ConstRow row, size_t top) const {
  Answer own = ballot(evidence, top);
  own.familiarity = familiarity(evidence, row, own);
  return own;
}

void TermPredictor::answer(const Query& query, size_t top, const TakeAnswer& take) const {
  const EvidenceTable evidence = evidenceOn(query);
  for (size_t i = 0; i < evidence.rows(); ++i) {
    const ConstRow row = query.rows[i];
    Answer own = answerFrom(evidence[i], row, top);
    if (query.mayGuess() && tooCloseToGuess(query, evidence[i], own.familiarity)) {
      own = answerFrom(evidenceOn(secondLookAt(row))[0], row, top);
    }
    take(i, std::move(own));
  }
}

void TermPredictor::classify(const Query& query, std::span<size_t> labels) const {
  const EvidenceTable table = evidenceOn(query);
  for (size_t row = 0; row < labels.size(); ++row) {
    labels[row] = table[row].cheapest(weightsFor(table[row])).value_or(0);
  }
}

std::vector<float> TermPredictor::probabilities(ConstRow row) const {
  const EvidenceTable table = evidenceOn({.rows = asConstView(row), .precise = true});
  const std::vector<double> all = shares(table[0], table[0].costs(weightsFor(table[0])));
  return {all.begin(), all.end()};
}

Explanation TermPredictor::explain(const Query& query, Label label) const {
  const ConstRow row = query.rows[0];
  // The evidence that `answer` gives, unless that is a guess.
  EvidenceTable table = evidenceOn(query);
  if (query.mayGuess() &&
      (table[0].matches[label].guessed ||
       tooCloseToGuess(query, table[0], answerFrom(table[0], row, 0).familiarity))) {
    table = evidenceOn(secondLookAt(row));
  }
  const std::vector<float> weights = weightsFor(table[0]);
  Explanation why;
  why.evidence = classesOf({label}, table[0], terms_, weights)[0].evidence;
  why.input.assign(row.begin(), row.end());
  for (size_t term = 0; term < terms_.size(); ++term) {
    const float distance = table[0].distances[label][term];
    if (terms_[term].votes)
      why.terms.push_back({terms_[term].name, distance, -weights[term] * distance});
  }
  illustrate(table[0], label, why);
  return why;
}

}  // namespace atlas
