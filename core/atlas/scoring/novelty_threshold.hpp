#pragma once

#include <cstdint>

#include "atlas/scoring/scorer.hpp"

namespace atlas {

/// The distance to the class's nearest landmark, in standard deviations above the usual.
float surpriseOf(const Knowledge& knowledge, const RowEvidence& evidence, size_t label);

/// Decides whether an answer is familiar. An input is strange if it lies far from its best class,
/// or between classes:
///
///     strangeness = surprise + 12 · (1 − probability)
///
/// The limit follows the strangeness that 4.5% of the stream's examples exceed before they are
/// learned. Until the vote has been calibrated, probabilities mean little and surprise decides.
class NoveltyThreshold {
 public:
  void observe(float surprise, float probability);

  /// From 0 to 1.
  float familiarity(float surprise, float probability) const;

  /// Averages the limits, each side by the examples it has seen.
  void merge(const NoveltyThreshold& other);
  void write(Writer& out) const;
  void read(Reader& in);

 private:
  /// The point of a normal distribution with 4.5% above it.
  static constexpr float kNormalLimit = 1.6954F;

  float excess(float surprise, float probability) const;

  uint64_t count_ = 0;
  float limit_ = 1.7F;
};

}  // namespace atlas
