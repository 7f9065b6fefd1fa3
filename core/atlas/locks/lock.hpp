// The toy lock: one fixed whole, and three parts on a ring through it. A small net moves the parts,
//
//     moved = unit(part + W₂ · tanh(W₁ · part + b₁) + b₂),
//
// and learns until each stands at the target angle to the whole.
#pragma once

#include <array>
#include <optional>

#include "atlas/locks/adam.hpp"
#include "atlas/locks/layers.hpp"

namespace atlas::locks {

/// Of each part to the whole, in degrees.
using Angles = std::array<double, 3>;

class Lock {
 public:
  Lock(const Angles& start, double target, uint64_t seed, size_t dimensions = 16);

  /// Learns once, and returns the parts' angles from before that, from 0 to 180.
  Angles step();
  /// The paper's count: the first iteration at which the mean cosine reached or crossed the
  /// target's.
  std::optional<size_t> brokenAt() const { return brokenAt_; }
  /// The iteration since which every part's cosine has been within 0.05 of the target's.
  std::optional<size_t> lockedAt() const { return lockedAt_; }
  /// The mean cosine less the target's.
  double miss() const { return miss_; }

 private:
  Matrix whole_;
  Matrix parts_;
  Matrix target_;
  Layer hidden_;
  Layer output_;
  Adam adam_;
  Tape tape_;
  size_t iteration_ = 0;
  double miss_ = 0;
  std::optional<size_t> brokenAt_;
  std::optional<size_t> lockedAt_;
};

}  // namespace atlas::locks
