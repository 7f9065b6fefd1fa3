// Methods that store no image, and restrict how the weights change. All need task boundaries.
// They follow the variants that the DER paper measured.
#pragma once

#include <optional>

#include "atlas/baselines/sgd.hpp"

namespace atlas {

/// Adds α · Σ importance · (θ − θ at the last boundary)² to the loss.
class Anchored : public Sgd {
 public:
  explicit Anchored(const NetworkSettings& settings);
  size_t floats() const override { return 3 * Sgd::floats(); }

 protected:
  Row importance() { return importance_[0]; }
  Row anchor() { return anchor_[0]; }
  void addPenalty();
  void moveAnchor();

 private:
  Matrix importance_;
  Matrix anchor_;
};

/// Online EWC (Schwarz et al., 2018) with γ = 1: importance is the sum of the tasks' Fisher
/// diagonals, each estimated from the true label's term alone.
class OnlineEwc : public Anchored {
 public:
  using Anchored::Anchored;
  void learn(ConstView images, LabelSpan labels) override;
  void endTask(const Boundary& task) override;
};

/// Synaptic intelligence (Zenke et al., 2017): importance is how much a weight lowered the loss
/// along its path, over how far it moved.
class SynapticIntelligence : public Anchored {
 public:
  explicit SynapticIntelligence(const NetworkSettings& settings);
  void learn(ConstView images, LabelSpan labels) override;
  void endTask(const Boundary& task) override;

 private:
  Matrix path_;
};

/// Learning without forgetting (Li and Hoiem, 2017): on the new images, the old classes' outputs
/// are held to those of the network as the task found it.
class Lwf : public Sgd {
 public:
  explicit Lwf(const NetworkSettings& settings);
  void beginTask(const Boundary& task) override;
  void learn(ConstView images, LabelSpan labels) override;
  size_t floats() const override { return 2 * Sgd::floats(); }

 private:
  ClassMask seen_;
  ClassMask old_;
  std::optional<Network> teacher_;
};

}  // namespace atlas
