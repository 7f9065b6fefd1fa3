#pragma once

#include <memory>
#include <vector>

#include "atlas/scoring/fit_schedule.hpp"
#include "atlas/scoring/pooled_fit.hpp"

namespace atlas {

/// The evidence for embeddings: on each class's whitened chart, the distance to its mean and the
/// angle to it, a term that takes back the head start of classes with many examples, and a runoff
/// between the best two.
///
/// All of it is derived from the charts, the samples and the waiting examples, so neither merging
/// nor forgetting leaves a trace.
class PooledScorer : public Scorer {
 public:
  static std::vector<Term> terms();

  explicit PooledScorer(const Knowledge& knowledge);

  std::unique_ptr<Scorer> continued(const Knowledge& later) const override;
  void score(const Query& query, const TermColumns& out) const override;
  std::vector<float> fittedWeights() const override;
  std::optional<float> familiarity(const RowEvidence& evidence) const override;

 private:
  /// Takes in the waiting examples that the schedule has not seen.
  void catchUp(const Knowledge& knowledge);
  void holdRunoff(ConstRow whitenedRow, size_t row, const TermColumns& out) const;

  FitSchedule schedule_;
  std::shared_ptr<const PooledFit> fit_;
  /// The fit's, with the examples that have come since.
  WhitenedCharts charts_;
  ClassColumns columns_;
};

}  // namespace atlas
