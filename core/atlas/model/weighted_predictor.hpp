#pragma once

#include "atlas/model/predictor.hpp"

namespace atlas {

/// Another predictor with class weights: each class's odds are multiplied by its weight.
class WeightedPredictor final : public Predictor {
 public:
  /// `plain` must outlive it. The weights are above 0, one for each class. `term` names them in
  /// explanations.
  WeightedPredictor(const Predictor& plain, std::vector<double> weights,
                    std::string_view term = "classWeight")
      : plain_(plain), weights_(std::move(weights)), term_(term) {}

  size_t rowsPerPass() const override { return plain_.rowsPerPass(); }
  void answer(const Query& query, size_t top, const TakeAnswer& take) const override;
  Explanation explain(const Query& query, Label label) const override;
  std::vector<Term> terms() const override { return plain_.terms(); }

 private:
  const Predictor& plain_;
  std::vector<double> weights_;
  std::string_view term_;
};

/// Sorts a ranking that is in the order of the labels, and keeps the `top`, as for `answer`.
void keepBest(std::vector<RankedClass>& ranking, size_t top);

}  // namespace atlas
