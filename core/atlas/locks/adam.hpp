#pragma once

#include <cmath>
#include <vector>

#include "atlas/locks/tape.hpp"

namespace atlas::locks {

using Weights = std::vector<Node*>;

class Adam {
 public:
  /// Takes the gradients, and leaves them zero. Every call must give the same weights.
  void step(const Weights& weights, float rate) {
    ++steps_;
    const auto firstBias = static_cast<float>(1 - std::pow(0.9, steps_));
    const auto secondBias = static_cast<float>(1 - std::pow(0.999, steps_));
    size_t at = 0;
    for (Node* weight : weights) {
      if (steps_ == 1) moments_.resize(at + weight->value.size());
      for (size_t i = 0; i < weight->value.rows(); ++i) {
        const Row values = weight->value[i];
        const ConstRow slopes = weight->gradient[i];
        for (size_t j = 0; j < values.size(); ++j) {
          auto& [first, second] = moments_[at++];
          first += 0.1F * (slopes[j] - first);
          second += 0.001F * (slopes[j] * slopes[j] - second);
          values[j] -= rate * first / firstBias / (std::sqrt(second / secondBias) + 1e-8F);
        }
      }
      fill(weight->gradient, 0);
    }
  }

 private:
  std::vector<std::pair<float, float>> moments_;
  size_t steps_ = 0;
};

}  // namespace atlas::locks
