// The ordinary operations of a neural net, each with its gradient.
#pragma once

#include <cstdint>
#include <span>

#include "atlas/locks/tape.hpp"
#include "atlas/math/random.hpp"

namespace atlas::locks {

struct Layer {
  Node weights;
  Node bias;  ///< One row.

  /// Uniform within ±1 / √inputs.
  static Layer drawn(size_t outputs, size_t inputs, Random& random);
  static Layer zero(size_t outputs, size_t inputs);
};

/// weights · x.
Node& linear(Tape& tape, Node& weights, Node& x);
Node& affine(Tape& tape, Layer& layer, Node& x);
/// A 3×3 convolution over a square picture with zeros around it. The layer has 9 inputs a channel.
Node& convolve(Tape& tape, Layer& layer, Node& x, size_t side, size_t dilation);
/// Each row is square pictures of the side `from`, one after another. They get the side `to`.
Node& enlarge(Tape& tape, Node& x, size_t from, size_t to);
/// a + factor · b.
Node& add(Tape& tape, Node& a, Node& b, float factor = 1);
/// factor · some rows of x.
Node& rowsOf(Tape& tape, Node& x, size_t first, size_t count, float factor = 1);
Node& tanh(Tape& tape, Node& x);
/// Multiplies what is negative by `slope`. In place, so nothing may have used x yet.
Node& rectify(Tape& tape, Node& x, float slope);

/// The loss factor · ‖x − target‖².
float squaredError(Tape& tape, Node& x, ConstView target, float factor);
/// The softmax of each column.
void softmax(ConstView scores, View out);
/// Small classes count for more, or an eye would never be worth finding.
std::vector<float> rarityWeights(std::span<const uint8_t> labels, size_t classes, float power);
/// The weighted mean of the columns' cross-entropies. A label without a weight is left out.
float crossEntropy(Tape& tape, Node& scores, std::span<const uint8_t> labels, ConstRow weights);

}  // namespace atlas::locks
