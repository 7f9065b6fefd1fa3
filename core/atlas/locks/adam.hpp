#pragma once

#include <cmath>
#include <vector>

#include "atlas/locks/tape.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {

using Weights = std::vector<Node*>;

class Adam {
 public:
  /// Takes the gradients, and leaves them zero. A weight without one took no part, and rests.
  /// Every call must give the same weights.
  void step(const Weights& weights, float rate) {
    states_.resize(weights.size());
    for (size_t i = 0; i < weights.size(); ++i) {
      if (hasGradient(*weights[i])) states_[i].step(*weights[i], rate);
    }
  }

 private:
  struct State {
    std::vector<std::pair<float, float>> moments;
    size_t steps = 0;

    void step(Node& weight, float rate) {
      ++steps;
      moments.resize(weight.value.size());
      const auto firstBias = static_cast<float>(1 - std::pow(0.9, steps));
      const auto secondBias = static_cast<float>(1 - std::pow(0.999, steps));
      for (size_t i = 0; i < weight.value.rows(); ++i) {
        const Row values = weight.value[i];
        const ConstRow slopes = weight.gradient[i];
        for (size_t j = 0; j < values.size(); ++j) {
          auto& [first, second] = moments[i * values.size() + j];
          first += 0.1F * (slopes[j] - first);
          second += 0.001F * (slopes[j] * slopes[j] - second);
          values[j] -= rate * first / firstBias / (std::sqrt(second / secondBias) + 1e-8F);
        }
      }
      fill(weight.gradient, 0);
    }
  };

  static bool hasGradient(const Node& weight) {
    for (size_t i = 0; i < weight.gradient.rows(); ++i) {
      if (!allWithin(weight.gradient[i], 0)) return true;
    }
    return false;
  }

  std::vector<State> states_;
};

}  // namespace atlas::locks
