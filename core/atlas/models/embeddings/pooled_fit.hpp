#pragma once

#include <optional>
#include <vector>

#include "atlas/models/embeddings/pooled_terms.hpp"

namespace atlas {

/// All that the evidence for embeddings derives from the classes together. It scores its own
/// samples as if they had never been learned, to find how sure it may be and how strange a known
/// input can look.
class PooledFit {
 public:
  /// Near which the sharpness is held. Picked on validation data.
  static constexpr float kUsualSharpness = 8;

  /// With `keep`, it holds on to `pooled`.
  PooledFit(std::vector<PooledClass> pooled, bool keep);

  /// As they were given, for the next fit to take those that have not changed. Or empty.
  std::span<const PooledClass> pooled() const { return pooled_; }
  const WhitenedCharts& charts() const { return charts_; }
  const ClassColumns& columns() const { return columns_; }
  /// A factor on all weights.
  float sharpness() const { return sharpness_; }
  /// Null where guessing does not pay.
  const ClassGuesses* guesses() const { return guesses_ ? &*guesses_ : nullptr; }

  /// The share of known inputs that fit worse.
  float familiarity(const RowEvidence& evidence) const;

 private:
  /// Sets the sharpness, and returns how strange the samples are.
  std::vector<float> testOnSamples(std::span<const PooledClass> classes);
  double oddsOf(float strangeness) const;

  std::vector<PooledClass> pooled_;
  WhitenedCharts charts_;
  ClassColumns columns_;
  std::optional<ClassGuesses> guesses_;
  float sharpness_ = 1;
  float smoothing_ = 1;
  /// exp(−strangeness / smoothing) of known inputs, which spares each answer as many exponentials.
  std::vector<double> knownOdds_;
};

}  // namespace atlas
