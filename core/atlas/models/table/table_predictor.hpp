#pragma once

#include "atlas/model/term_predictor.hpp"
#include "atlas/models/table/table_model.hpp"

namespace atlas {

/// The terms of `TableEvidence` at these weights, and then `seen`, for the labels that this very
/// row has had.
std::vector<Term> tableTerms(const TableWeights& weights);

class TablePredictor : public TermPredictor {
 public:
  explicit TablePredictor(const TableModel& model);

  std::vector<double> importances() const override;

 private:
  void score(const Query& query, const TermColumns& out) const override;
  float familiarity(const RowEvidence& evidence, ConstRow row, const Answer& answer) const override;
  void illustrate(const RowEvidence& evidence, Label label, Explanation& why) const override;
  void addSightings(uint64_t hash, const TermColumns& out, size_t row) const;

  const SettledTable& table_;
  const FittedTable& fitted_;
  const TableEvidence& evidence_;
  std::vector<const Newcomers*> newcomers_;
};

}  // namespace atlas
