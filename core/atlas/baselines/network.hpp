// The small network of the DER paper: two hidden layers of 100 ReLU units.
//
//   forward    aₗ₊₁ = max(0, aₗ·Wₗ + bₗ), and no maximum after the last layer
//   backward   ∂Wₗ = aₗᵀ·δₗ      ∂bₗ = Σ δₗ      δₗ₋₁ = δₗ·Wₗᵀ where aₗ > 0
#pragma once

#include <array>
#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/math/random.hpp"

namespace atlas {

class Network {
 public:
  /// Xavier's uniform weights, and biases of zero.
  Network(size_t inputSize, size_t classes, Random random);

  /// Returns the logits. They and `images` must last until the matching `backward`.
  ConstView forward(ConstView images);
  /// From the loss's derivative by each logit, its gradient, laid out like `parameters()`.
  void backward(ConstView errors, Row gradient) { propagate(errors, gradient, false); }
  /// The same, but each example's gradient is squared before they are summed.
  void backwardSquared(ConstView errors, Row squares) { propagate(errors, squares, true); }

  /// All weights and biases in one row, with gaps for alignment whose gradient stays untouched.
  Row parameters() { return parameters_[0]; }
  /// A row of zeros as long as `parameters()`.
  Matrix zeros() const { return {1, parameters_.cols()}; }
  /// The last layer's part of such a row.
  Row head(Row all) const { return all.subspan(layers_.back().offset); }
  size_t floats() const;

 private:
  struct Layer {
    size_t inputs = 0;
    size_t units = 0;
    size_t offset = 0;
    Matrix activations;
    Matrix errors;

    size_t stride() const { return (units + 15) / 16 * 16; }
    View weights(Row all) const { return {&all[offset], inputs, units, stride()}; }
    Row biases(Row all) const { return all.subspan(offset + inputs * stride(), units); }
  };

  ConstView inputOf(size_t layer) const;
  void propagate(ConstView errors, Row gradient, bool squared);

  std::array<Layer, 3> layers_;
  Matrix parameters_;
  ConstView images_;
  Matrix strip_;
};

}  // namespace atlas
