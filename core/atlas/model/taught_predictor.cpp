#include "atlas/model/taught_predictor.hpp"

#include <cmath>

#include "atlas/model/very_row.hpp"

namespace atlas {
namespace {

// Mean weights that are closer than this are not worth giving up the shortcuts of scoring.
constexpr double kLeastPriorRatio = 1.1;

std::vector<TaughtRow> taughtRowsOf(const ExampleQueue& waiting, uint32_t clock) {
  const std::vector<Signature> signatures = waiting.signatures();
  const std::vector<float> weights = waiting.weights();
  std::vector<TaughtRow> rows;
  rows.reserve(waiting.size());
  for (const Label label : waiting.labels())
    rows.push_back({signatures[rows.size()], weights[rows.size()], clock++, label});
  return rows;
}

/// What the label's score needs to lead. The ranking is in the order of the labels.
float scoreToLead(const Answer& answer, Label label) {
  if (answer.label == label) return 0;
  const float best = std::ranges::max(answer.ranking, {}, &RankedClass::score).score();
  return best - answer.ranking[label].score() + std::log(kLeadOfTaughtRow);
}

/// Makes the label the answer, whose ranking is in the order of the labels.
void overrule(Answer& answer, Label label) {
  std::vector<RankedClass>& ranking = answer.ranking;
  std::vector<float> shares(ranking.size());
  std::ranges::transform(ranking, shares.begin(), &RankedClass::probability);
  liftToLead(shares, label);
  const float sum = std::reduce(shares.begin(), shares.end());
  for (RankedClass& each : ranking) each.probability = shares[each.label] / sum;
  ranking[label].sharedScore += scoreToLead(answer, label);
  answer.label = label;
  answer.probability = ranking[label].probability;
}

}  // namespace

TaughtPredictor::TaughtPredictor(std::unique_ptr<const Predictor> summary, const TaughtRows& taught,
                                 const ExampleQueue& waiting, size_t classes)
    : summary_(std::move(summary)), learned_(taught.index()), waiting_({}) {
  std::vector<TaughtRow> latest = taughtRowsOf(waiting, taught.clock());
  std::vector<ClassTotal> totals = taught.totals(classes);
  std::vector<TaughtRow> earlier;
  for (const TaughtRow& row : latest) {
    earlier.clear();
    learned_.find(row.signature, earlier);
    totals[row.label].weight += row.weight;
    if (std::ranges::count(earlier, row.label, &TaughtRow::label) == 0)
      totals[row.label].distinctRows += 1;
  }
  waiting_ = TaughtIndex(std::move(latest));

  std::vector<double> priors(classes);
  std::ranges::transform(totals, priors.begin(), &ClassTotal::meanWeight);
  const auto [least, most] = std::ranges::minmax(priors);
  if (most > kLeastPriorRatio * least) weighted_.emplace(*summary_, std::move(priors), "prior");
}

std::optional<Label> TaughtPredictor::labelTaughtFor(ConstRow row) const {
  const Signature signature = signatureOf(row);
  std::vector<TaughtRow> found;
  learned_.find(signature, found);
  waiting_.find(signature, found);
  if (found.empty()) return std::nullopt;
  std::map<Label, std::pair<double, uint32_t>> claims;
  for (const TaughtRow& each : found) {
    auto& [weight, time] = claims[each.label];
    weight += each.weight;
    time = std::max(time, each.time);
  }
  return std::ranges::max_element(claims, {}, [](const auto& each) { return each.second; })->first;
}

Answer TaughtPredictor::measured(Query query, size_t row) const {
  query.rows = query.rows.rowRange(row, 1);
  query.precise = query.occasional = true;
  Answer own;
  withPriors().answer(query, kInLabelOrder, [&](size_t, Answer given) { own = std::move(given); });
  return own;
}

void TaughtPredictor::answer(const Query& query, size_t top, const TakeAnswer& take) const {
  withPriors().answer(query, top, [&](size_t row, Answer own) {
    const std::optional<Label> taught = labelTaughtFor(query.rows[row]);
    if (taught && *taught != own.label) {
      own = measured(query, row);
      overrule(own, *taught);
      keepBest(own.ranking, top);
    }
    take(row, std::move(own));
  });
}

void TaughtPredictor::classify(const Query& query, std::span<size_t> labels) const {
  withPriors().classify(query, labels);
  for (size_t row = 0; row < labels.size(); ++row) {
    if (const std::optional<Label> taught = labelTaughtFor(query.rows[row])) labels[row] = *taught;
  }
}

Explanation TaughtPredictor::explain(const Query& query, Label label) const {
  Explanation why = withPriors().explain(query, label);
  if (labelTaughtFor(query.rows[0]) != label) return why;
  if (const float score = scoreToLead(measured(query, 0), label); score > 0)
    why.terms.push_back({"taught", -score, score});
  return why;
}

}  // namespace atlas
