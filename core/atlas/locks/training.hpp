#pragma once

#include "atlas/locks/head_fitting.hpp"

namespace atlas::locks {

struct Schedule {
  size_t steps = 2400;
  /// A step with agreement costs four without, and more pictures teach more. The paper has 1.
  size_t agreeEvery = 8;
  bool augment = true;
  bool spoil = false;  ///< Also under noise, and with a square covered.

  static Schedule usualFor(const Settings& settings);
  void check(const Settings& settings) const;
};

/// Teaches a machine its one example.
class Training {
 public:
  /// `scene` is labelled with this hierarchy, and has the settings' side.
  Training(Scene scene, Hierarchy hierarchy, const Settings& settings, const Schedule& schedule);

  /// As for a `Sight`: what the embedder's network must run before the first step.
  std::optional<NetworkInput> wanted() const {
    return fitting_ ? fitting_->wanted() : std::nullopt;
  }
  void take(ConstRow features) {
    if (fitting_) fitting_->take(features);
  }

  /// One picture through both loops, or with an embedder one step of its head. Returns the loss.
  float step();
  /// The label-free loop: it moves the top-down weights towards agreement and alignment.
  void innerLoop(Pass& pass);
  /// The task's loop: it moves all other weights.
  float outerLoop(Pass& pass, const std::vector<uint8_t>& labels);

  size_t stepsDone() const { return step_; }
  size_t steps() const { return schedule_.steps; }
  Machine& machine() { return machine_; }

 private:
  Glimpse nextPicture();
  float stepWithSmallEncoder();

  Scene scene_;
  Machine machine_;
  Schedule schedule_;
  std::vector<std::vector<float>> classWeights_;
  std::optional<HeadFitting> fitting_;
  Random random_;
  Adam inner_;
  Adam outer_;
  Pass pass_;
  size_t step_ = 0;
};

}  // namespace atlas::locks
