#pragma once

#include "atlas/scoring/scorer.hpp"
#include "atlas/scoring/table_tuning.hpp"

namespace atlas {

struct DerivedTable {
  DerivedTable(const Atlas& atlas, int power)
      : stored(atlas), evidence(stored.all, stored.classes(), power) {}

  TableRows stored;
  TableEvidence evidence;
};

/// The evidence for tables: the terms of `TableEvidence` at their tuned weights, and then `seen`,
/// for the labels that this very row has had. That one is for tables with few distinct rows.
class TableScorer : public Scorer {
 public:
  static std::vector<Term> terms();

  explicit TableScorer(const Knowledge& knowledge);

  void score(const Query& query, const TermColumns& out) const override;
  std::vector<float> fittedWeights() const override;
  std::optional<float> familiarity(const RowEvidence& evidence) const override {
    return tuning_.familiarity(leastStrangeness(evidence));
  }

 private:
  double sightingsOf(uint64_t hash, Label label) const;
  void addSightings(uint64_t hash, const TermColumns& out, size_t row) const;

  const TableTuning& tuning_;
  const DerivedTable& derived_;
  const Page& waiting_;
  TableEvidence::Newcomers newcomers_;
};

}  // namespace atlas
