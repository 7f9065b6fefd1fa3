// Classes as Gaussians, learned in one pass from their sums and second moments:
//
//   Σ = (Σ xᵀx − Σ_c n_c μ_cᵀμ_c) / n + ridge · I,     Σ⁻¹ = U·Uᵀ
//   log-likelihood of class c = log det U − ‖x·U − μ_c·U‖² / 2 + a constant
#pragma once

#include <map>
#include <utility>

#include "atlas/baselines/neurons.hpp"

namespace atlas {

/// Classes that share one covariance. With several, this is streaming LDA (Hayes and Kanan, 2020).
class Gaussians {
 public:
  explicit Gaussians(size_t inputSize);

  void learn(ConstRow image, size_t label);
  /// Within the classes, and averaged over the inputs.
  float variance();
  /// Raises scores[row][class] to the log-likelihood, where that is higher.
  void score(ConstView images, float ridge, View scores);
  /// The means and the covariance's triangle.
  size_t floats() const;

 private:
  struct Class {
    size_t count = 0;
    std::vector<float> sum;
  };

  void absorbWaiting();
  float sumOfSquares();
  void fit();

  std::map<size_t, Class> classes_;
  Matrix moments_;  ///< The lower triangle alone is kept right.
  Matrix waiting_;  ///< Many images at once update the moments much faster.
  // Derived from the above when first needed.
  float ridge_ = 0;
  Matrix whitening_;
  Matrix whitenedMeans_;
};

/// A page of Gaussians for each world that the article's landmarks tell apart. As in the neuron,
/// a class scores the best of its pages.
class ForkedGaussians : public Learner {
 public:
  ForkedGaussians(const Settings& lookup, size_t classes, bool shared, float shrinkage);

  void learn(ConstView images, LabelSpan labels) override;
  std::vector<size_t> classify(ConstView images) override;
  /// The landmarks included.
  size_t floats() const override;
  std::optional<Paging> paging() const override { return landmarks_.paging(); }

 private:
  NeuronLearner landmarks_;
  size_t classes_;
  bool shared_;
  float shrinkage_;
  /// By page, and by class unless they share.
  std::map<std::pair<size_t, size_t>, Gaussians> groups_;
};

}  // namespace atlas
