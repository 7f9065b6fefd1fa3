#pragma once

#include "atlas/model/predictor.hpp"

namespace atlas {

/// Another predictor with class weights: each class's odds are multiplied by its weight.
class WeightedPredictor final : public Predictor {
 public:
  /// `plain` must outlive it. The weights are above 0, one for each class.
  WeightedPredictor(const Predictor& plain, std::vector<double> weights)
      : plain_(plain), weights_(std::move(weights)) {}

  size_t rowsPerPass() const override { return plain_.rowsPerPass(); }
  void answer(const Query& query, size_t top, const TakeAnswer& take) const override;
  Explanation explain(const Query& query, Label label) const override;
  std::vector<Term> terms() const override { return plain_.terms(); }

 private:
  const Predictor& plain_;
  std::vector<double> weights_;
};

}  // namespace atlas
