#pragma once

#include <limits>

#include "atlas/models/table/training_rows.hpp"

namespace atlas {

/// A linear discriminant on the first coordinates. For a class with the mean m, and the covariance
/// Σ within classes, a point z scores
///
///     zᵀ Σ⁻¹ m − ½ mᵀ Σ⁻¹ m
///
/// Far from every mean it is sure and knows nothing, as in a small world beside a large one. So
/// there its probabilities fade into the classes' shares.
class LinearTerm {
 public:
  /// `points` has a column for each of the rows, and `means` a row for each label.
  LinearTerm(const TrainingRows& rows, ConstView points, ConstView means);

  /// For each label. The point has zeros in its gaps, which are left out.
  std::vector<float> scores(ConstRow point, Rows gaps) const;
  /// For each label, its probability over its share.
  std::vector<float> ratios(ConstRow point, const Rows& gaps, std::span<const double> shares) const;

 private:
  /// To the nearest mean: Mahalanobis's, squared.
  float distanceOf(ConstRow point, ConstRow scores) const;

  Matrix precision_;  ///< Σ⁻¹.
  Matrix slopes_;     ///< A column for each label.
  std::vector<float> offsets_;
  float reach_ = std::numeric_limits<float>::infinity();  ///< The distance at which it fades.
};

}  // namespace atlas
