#pragma once

#include "atlas/model/evidence.hpp"

namespace atlas {

/// Measures terms that one model adds to the vote of another, which it is stacked on.
class AddedEvidence {
 public:
  virtual ~AddedEvidence() = default;

  virtual void score(ConstView rows, const TermColumns& out) const = 0;
  /// The probabilities for these costs, if it has its own way to them. Else empty.
  virtual std::vector<double> shares(ConstRow /*costs*/) const { return {}; }
  /// From 0 to 1. The other terms count that much less.
  virtual float shareOfVote() const { return 0; }
};

}  // namespace atlas
