#include "atlas/model/weighted_predictor.hpp"

#include <cmath>

namespace atlas {
namespace {

std::pair<float, float> likelihoodOf(const RankedClass& each) {
  return {each.probability, each.score()};
}

}  // namespace

void keepBest(std::vector<RankedClass>& ranking, size_t top) {
  if (top == kInLabelOrder) return;
  if (top > 0) std::ranges::stable_sort(ranking, std::greater(), likelihoodOf);
  ranking.resize(top);
  ranking.shrink_to_fit();
}

void WeightedPredictor::answer(const Query& query, size_t top, const TakeAnswer& take) const {
  // A weight may lift a class that was unlikely enough to be guessed.
  Query measured = query;
  measured.precise = true;
  plain_.answer(measured, kInLabelOrder, [&](size_t row, Answer answer) {
    std::vector<RankedClass>& ranking = answer.ranking;
    double before = 0;
    double after = 0;
    for (const RankedClass& each : ranking) {
      before += each.probability;
      after += each.probability * weights_[each.label];
    }
    for (RankedClass& each : ranking) {
      const double weight = weights_[each.label];
      each.probability = static_cast<float>(each.probability * weight * before / after);
      each.sharedScore += static_cast<float>(std::log(weight));
    }
    const RankedClass best = std::ranges::max(ranking, {}, likelihoodOf);
    answer.label = best.label;
    answer.probability = best.probability;
    keepBest(ranking, top);
    take(row, std::move(answer));
  });
}

Explanation WeightedPredictor::explain(const Query& query, Label label) const {
  Query measured = query;
  measured.precise = true;
  Explanation why = plain_.explain(measured, label);
  const auto score = static_cast<float>(std::log(weights_[label]));
  why.terms.push_back({term_, -score, score});
  return why;
}

}  // namespace atlas
