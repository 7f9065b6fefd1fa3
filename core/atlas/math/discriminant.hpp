// Linear discriminant analysis. With one covariance Σ for all classes,
//
//     log-likelihood of mean m = x · Σ⁻¹m − m · Σ⁻¹m / 2 + what is the same for every class
#pragma once

#include <cstdint>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Centres one class's new rows so that their products are exactly what they add to the class's
/// scatter. `mean` is that of its earlier examples, which weigh `earlier` in all, and becomes that
/// of all. `weights` may be empty, if each row counts once.
void centreOnClass(View rows, Row mean, double earlier, ConstRow weights = {});

class Discriminant {
 public:
  Discriminant() = default;
  /// `solved` is Σ⁻¹m for each row m of `means`.
  Discriminant(ConstView means, Matrix solved);

  /// A column for each mean.
  Matrix likelihoods(ConstView rows) const;
  /// The mean squared Mahalanobis distance between two of the means.
  float separation() const { return separation_; }

 private:
  Matrix solved_;
  std::vector<float> offsets_;
  float separation_ = 0;
};

}  // namespace atlas
