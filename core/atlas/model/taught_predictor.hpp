#pragma once

#include "atlas/input/example_queue.hpp"
#include "atlas/model/taught_rows.hpp"
#include "atlas/model/weighted_predictor.hpp"

namespace atlas {

/// Adds to the answers of a summary what it leaves out. Each class's odds are multiplied by the
/// mean weight of its distinct rows, and a row that was taught gets its weightiest label, or the
/// later of equals.
class TaughtPredictor final : public Predictor {
 public:
  /// `taught` must outlive it. The waiting rows count as the latest.
  TaughtPredictor(std::unique_ptr<const Predictor> summary, const TaughtRows& taught,
                  const ExampleQueue& waiting, size_t classes);

  const Predictor& summary() const { return *summary_; }

  size_t rowsPerPass() const override { return summary_->rowsPerPass(); }
  void answer(const Query& query, size_t top, const TakeAnswer& take) const override;
  void classify(const Query& query, std::span<size_t> labels) const override;
  Explanation explain(const Query& query, Label label) const override;
  std::vector<Term> terms() const override { return summary_->terms(); }

 private:
  const Predictor& withPriors() const { return weighted_ ? *weighted_ : *summary_; }
  std::optional<Label> labelTaughtFor(ConstRow row) const;
  /// For one row of the query, with nothing guessed, in the order of the labels.
  Answer measured(Query query, size_t row) const;

  std::unique_ptr<const Predictor> summary_;
  std::optional<WeightedPredictor> weighted_;
  const TaughtIndex& learned_;
  TaughtIndex waiting_;
};

}  // namespace atlas
