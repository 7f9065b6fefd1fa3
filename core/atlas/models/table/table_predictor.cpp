#include "atlas/models/table/table_predictor.hpp"

#include "atlas/model/very_row.hpp"

namespace atlas {
namespace {

constexpr size_t kSeenTerm = kFittedTableTerms;
// The other terms together are worth this many sightings of the very same row.
constexpr double kSightingsOfVote = 2;

}  // namespace

std::vector<Term> tableTerms(const TableWeights& weights) {
  std::vector<Term> terms{{"share", TermGroup::shared, 1},     {"lookup", TermGroup::shared, 1},
                          {"linear", TermGroup::shared, 1},    {"trees", TermGroup::shared, 1},
                          {"nearest", TermGroup::landmark, 1}, {"hull", TermGroup::landmark, 1},
                          {"seen", TermGroup::landmark, 1}};
  for (size_t i = 0; i < terms.size(); ++i) {
    if (i < kFittedTableTerms) terms[i].weight = static_cast<float>(weights[i]);
    terms[i].selfFitted = true;
  }
  return terms;
}

TablePredictor::TablePredictor(const TableModel& model)
    : TermPredictor(model.classes(), model.pages()),
      table_(model.settled()),
      fitted_(table_.fit.fit->result()),
      evidence_(table_.evidence()) {
  setTerms(tableTerms(fitted_.weights));
  newcomers_.reserve(model.fresh().size());
  for (const TableModel::FreshRows& block : model.fresh()) {
    newcomers_.push_back(&block.cache([&] { return evidence_.place(*block); }));
  }
}

std::vector<double> TablePredictor::importances() const {
  return {evidence_.relevance().begin(), evidence_.relevance().end()};
}

void TablePredictor::score(const Query& query, const TermColumns& out) const {
  if (table_.nextFit) table_.nextFit->fit->advance();
  evidence_.measure(query.rows, newcomers_, out);
  for (size_t row = 0; row < query.rows.rows(); ++row) {
    for (size_t label = 0; label < out.classes; ++label) {
      Match& match = out.match(row, label);
      match.landmarkPage = match.chartPage = table_.pages[label];
    }
    addSightings(fingerprintOf(query.rows[row]), out, row);
  }
}

float TablePredictor::familiarity(const RowEvidence& evidence, ConstRow /*row*/,
                                  const Answer& /*answer*/) const {
  return fitted_.familiarity(leastStrangeness(evidence));
}

/// Adds each class's sightings to its probability. Then the weightiest label of the row is lifted
/// into the lead, or the latest of equals.
void TablePredictor::addSightings(uint64_t hash, const TermColumns& out, size_t row) const {
  std::vector<std::pair<float, uint64_t>> seen(out.classes);
  const auto add = [&](const RowNote& note) {
    auto& [weight, time] = seen[note.label];
    weight += note.weight;
    time = std::max(time, note.time);
  };
  for (Label label = 0; label < out.classes; ++label) {
    std::ranges::for_each(table_.rows->copiesOf(hash, label), add);
  }
  for (const Newcomers* block : newcomers_) {
    for (const RowNote& note : block->notes) {
      if (note.hash == hash) add(note);
    }
  }
  const size_t best = std::ranges::max_element(seen) - seen.begin();
  if (seen[best].first == 0) return;

  const std::vector<double> before =
      softmax(out[row].costs(weightsFor(out[row])), [](double lead) { return lead; });
  std::vector<double> after = before;
  for (size_t label = 0; label < out.classes; ++label) {
    after[label] += seen[label].first / (kSightingsOfVote * evidence_.usualWeight());
  }
  if (seen[best].first >= evidence_.leastFullWeight()) liftToLead(after, best);
  for (size_t label = 0; label < out.classes; ++label) {
    if (seen[label].first == 0) continue;
    out.distances(row, label)[kSeenTerm] =
        static_cast<float>(std::log(std::max(before[label], 1e-300) / after[label]));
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
