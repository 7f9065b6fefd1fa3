#include "atlas/model/weighted_predictor.hpp"

#include <cmath>

namespace atlas {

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
    const auto likelihood = [](const RankedClass& each) {
      return std::pair(each.probability, each.score());
    };
    const RankedClass best = std::ranges::max(ranking, {}, likelihood);
    answer.label = best.label;
    answer.probability = best.probability;
    if (top != kInLabelOrder) {
      if (top > 0) std::ranges::stable_sort(ranking, std::greater(), likelihood);
      ranking.resize(top);
      ranking.shrink_to_fit();
    }
    take(row, std::move(answer));
  });
}

Explanation WeightedPredictor::explain(const Query& query, Label label) const {
  Query measured = query;
  measured.precise = true;
  Explanation why = plain_.explain(measured, label);
  const auto score = static_cast<float>(std::log(weights_[label]));
  why.terms.push_back({"classWeight", -score, score});
  return why;
}

}  // namespace atlas
