#pragma once

#include "atlas/models/charts/histogram.hpp"

namespace atlas {

/// Turns an answer into its familiarity: the share of the stream's own examples that were stranger,
/// before they were learned. An input is strange if it lies far from its best class, or between
/// classes:
///
///     strangeness = surprise + 12 · (1 − probability)
///
/// Until the vote has been calibrated, probabilities mean little. Surprise alone then decides, and
/// is taken to be normal.
class NoveltyThreshold {
 public:
  void observe(float surprise, float probability);

  /// From 0 to 1.
  float familiarity(float surprise, float probability) const;

  void merge(const NoveltyThreshold& other) { strangeness_.merge(other.strangeness_); }
  void write(Writer& out) const { strangeness_.write(out); }
  void read(Reader& in);

 private:
  Histogram strangeness_;
};

}  // namespace atlas
