#pragma once

#include <cstdint>

#include "atlas/baselines/losses.hpp"
#include "atlas/baselines/network.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

/// Each method reads the fields that its paper names.
struct NetworkSettings {
  size_t inputSize = 0;
  size_t classes = 0;
  uint64_t seed = 0;
  float rate = 0;
  /// The weight of the extra loss: α in LwF, DER and DER++, λ in online EWC, c in SI.
  float alpha = 0;
  /// The weight of DER++'s replayed labels.
  float beta = 0;
  /// SI's damping.
  float xi = 0;
  size_t buffer = 0;
  size_t replayBatch = 128;
};

/// Plain stochastic gradient descent on the cross-entropy. The other methods change its `learn`.
class Sgd : public Learner {
 public:
  explicit Sgd(const NetworkSettings& settings);

  void learn(ConstView images, LabelSpan labels) override;
  std::vector<size_t> classify(ConstView images) override;
  size_t floats() const override { return network_.floats(); }

 protected:
  const NetworkSettings& settings() const { return settings_; }
  Network& network() { return network_; }
  Row gradient() { return gradient_[0]; }
  /// Room for the derivatives by the logits of a batch.
  View errors(size_t rows);
  /// Sets `gradient()` to that of the batch's cross-entropy.
  void differentiate(ConstView images, LabelSpan labels, const ClassMask& mask = {});
  void descend();

 private:
  NetworkSettings settings_;
  Network network_;
  Matrix gradient_;
  Matrix errors_;
};

}  // namespace atlas
