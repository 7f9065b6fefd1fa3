#pragma once

#include "atlas/model/term_predictor.hpp"
#include "atlas/models/table/table_model.hpp"
#include "atlas/models/table/table_tuning.hpp"

namespace atlas {

struct DerivedTable {
  DerivedTable(const TablePages& pages, int power)
      : stored(pages), evidence(stored.all, stored.classes(), power) {}

  TableRows stored;
  TableEvidence evidence;
};

/// The terms of `TableEvidence` at these weights, and then `seen`, for the labels that this very
/// row has had. That one is for tables with few distinct rows.
std::vector<Term> tableTerms(const TableWeights& weights);

class TablePredictor : public TermPredictor {
 public:
  TablePredictor(const TableModel& model, const TablePredictor* earlier);

 private:
  void score(const Query& query, const TermColumns& out) const override;
  float familiarity(const RowEvidence& evidence, ConstRow /*row*/,
                    const Answer& /*answer*/) const override {
    return tuning_.familiarity(leastStrangeness(evidence));
  }
  void illustrate(const RowEvidence& evidence, Label label, Explanation& why) const override;
  double sightingsOf(uint64_t hash, Label label) const;
  void addSightings(uint64_t hash, const TermColumns& out, size_t row) const;

  const TableModel& model_;
  const TableTuning& tuning_;
  const DerivedTable& derived_;
  const Page<TableEntry>& waiting_;
  TableEvidence::Newcomers newcomers_;
};

}  // namespace atlas
