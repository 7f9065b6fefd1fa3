// Linear classifiers, solved from the class means and the scatter around them.
#pragma once

#include <optional>
#include <vector>

#include "atlas/math/discriminant.hpp"
#include "atlas/math/packed_symmetric.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

/// What both keep of a stream. It is the same whatever the order of the examples.
class Linear : public Learner {
 public:
  /// `shrinkage` is added to each variance, as a share of their mean.
  Linear(size_t inputSize, size_t classes, float shrinkage);

  void learn(ConstView images, LabelSpan labels) final;
  std::vector<size_t> classify(ConstView images) final;

 protected:
  /// Gives the classes' scores, for each row.
  using Rule = std::function<Matrix(ConstView)>;
  virtual Rule solve(PackedSymmetric scatter, float ridge) const = 0;

  ConstView means() const { return means_; }
  const std::vector<uint64_t>& counts() const { return counts_; }

 private:
  void absorbWaiting();

  float shrinkage_;
  Matrix means_;
  std::vector<uint64_t> counts_;
  PackedSymmetric scatter_;
  Matrix waiting_;  ///< Centred rows: many at once update the scatter much faster.
  Rule rule_;
};

/// Streaming LDA (Hayes and Kanan, 2020). With `directions`, the covariance is cut to that many of
/// its strongest before it is used, and all others get their mean variance.
class StreamingLda : public Linear {
 public:
  StreamingLda(size_t inputSize, size_t classes, float shrinkage, size_t directions);
  size_t floats() const override;

 private:
  Rule solve(PackedSymmetric scatter, float ridge) const override;

  size_t directions_;
};

/// Least squares from the inputs to one-hot labels, without an intercept.
class StreamingRidge : public Linear {
 public:
  using Linear::Linear;
  /// The article counts the whole square of second moments.
  size_t floats() const override { return means().cols() * (means().cols() + means().rows()); }

 private:
  Rule solve(PackedSymmetric scatter, float ridge) const override;
};

}  // namespace atlas
