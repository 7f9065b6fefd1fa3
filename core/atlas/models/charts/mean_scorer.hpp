#pragma once

#include "atlas/memory/atlas.hpp"
#include "atlas/model/added_evidence.hpp"

namespace atlas {

/// Where classes vary about equally in many directions, a chart's directions and a row's nearest
/// landmarks are mostly noise, and the distance to the mean says more. So it takes a share of the
/// vote, as the log-likelihood of a round Gaussian. That share grows with the classes'
///
///     effective dimension = (tr Σ)² / tr Σ²
class MeanScorer : public AddedEvidence {
 public:
  static std::vector<Term> terms() {
    return {{.name = "mean", .group = TermGroup::chart, .weight = 1, .calibrated = false}};
  }
  /// Null if its share is 0. The atlas must outlive it.
  static std::unique_ptr<const MeanScorer> of(const Atlas& atlas);

  void score(ConstView rows, const TermColumns& out) const override;
  float shareOfVote() const override { return share_; }

 private:
  std::vector<const ChartEntry*> entries_;
  float share_ = 0;
  float dimension_ = 0;
  float variance_ = 0;  ///< Along one direction.
};

}  // namespace atlas
