#pragma once

#include "atlas/locks/machine.hpp"

namespace atlas::locks {

/// Trains a machine with an embedder: logistic regression from the patches of its example. The
/// scores are enlarged before they meet the labels, which teaches parts smaller than a patch.
class HeadFitting {
 public:
  /// With `mirror` it also learns the mirror image. Further copies gain next to nothing.
  HeadFitting(const Scene& scene, const Machine& machine, bool mirror);

  /// As for a `Sight`. The steps can begin once nothing is wanted.
  std::optional<NetworkInput> wanted() const;
  void take(ConstRow features);
  /// Returns the loss.
  float step(Machine& machine);

 private:
  void standardise();

  std::vector<Sight> sights_;
  size_t seen_ = 0;
  std::vector<uint8_t> labels_;  ///< Of one sight after the other, as are the patches.
  std::vector<float> classWeights_;
  /// Less their mean, and scaled to a mean squared length of 1, so that one rate suits any picture.
  Node patches_;
  std::vector<float> mean_;
  float scale_ = 1;
  Layer head_;
  std::array<Matrix, 2> speeds_;  ///< Of its weights and its bias.
  Tape tape_;
};

}  // namespace atlas::locks
