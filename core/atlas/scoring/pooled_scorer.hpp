#pragma once

#include <vector>

#include "atlas/scoring/whitened_charts.hpp"

namespace atlas {

/// The evidence for embeddings: on each class's whitened chart, the distance to its mean and the
/// angle to it, a term that takes back the head start of classes with many examples, and a runoff
/// between the best two.
///
/// All of it is derived from the charts and samples alone, so neither the order of lessons nor
/// merging nor forgetting leaves a trace. It scores its own samples as if they had never been
/// learned, to find how sure it may be and how strange a known input can look.
class PooledScorer : public Scorer {
 public:
  static std::vector<Term> terms();

  explicit PooledScorer(const Knowledge& knowledge) : PooledScorer(poolClasses(knowledge)) {}

  void score(const Query& query, const TermColumns& out) const override;
  std::vector<float> fittedWeights() const override;
  std::optional<float> familiarity(const RowEvidence& evidence) const override;

 private:
  explicit PooledScorer(const std::vector<PooledClass>& classes);
  void testOnSamples(std::span<const PooledClass> classes);
  /// How strange a row is as one of a class, from its terms and its squared distance to the mean.
  float strangeness(ConstRow terms, float toMean, float distinct) const;
  void holdRunoff(ConstRow whitenedRow, size_t row, const TermColumns& out) const;

  WhitenedCharts charts_;
  ClassMeans means_;
  float plainShare_;  ///< The part of strangeness that comes from distances without whitening.
  std::vector<float> distinct_;
  std::vector<uint32_t> pages_;
  float sharpness_;  ///< A factor on all weights.
  /// Of known inputs.
  std::vector<float> strangeness_;
};

}  // namespace atlas
