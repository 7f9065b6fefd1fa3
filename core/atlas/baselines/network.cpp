#include "atlas/baselines/network.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kHiddenUnits = 100;
/// Inputs transposed at a time, so that they are still in the cache when they are multiplied.
constexpr size_t kStrip = 48;

void square(View matrix) {
  constexpr float kTiny = 1e-8F;  // Products of smaller squares would be denormal, and very slow.
  for (size_t i = 0; i < matrix.rows(); ++i) {
    for (float& value : matrix[i]) value = std::abs(value) < kTiny ? 0 : value * value;
  }
}

void rectify(Row values) {
  for (float& value : values) value = std::max(value, 0.0F);
}

void keepWhereActive(Row errors, ConstRow activations) {
  for (size_t j = 0; j < errors.size(); ++j) errors[j] *= activations[j] > 0 ? 1.0F : 0.0F;
}

}  // namespace

Network::Network(size_t inputSize, size_t classes, Random random) {
  const std::array sizes{inputSize, kHiddenUnits, kHiddenUnits, classes};
  size_t total = 0;
  for (size_t l = 0; l < layers_.size(); ++l) {
    layers_[l] = {sizes[l], sizes[l + 1], total, {}, {}};
    total += (sizes[l] + 1) * layers_[l].stride();
  }
  parameters_ = Matrix(1, total);
  for (const Layer& layer : layers_) {
    const double bound = std::sqrt(6 / static_cast<double>(layer.inputs + layer.units));
    for (size_t i = 0; i < layer.inputs; ++i) {
      for (float& weight : layer.weights(parameters())[i]) {
        weight = static_cast<float>(random.uniform(-bound, bound));
      }
    }
  }
}

size_t Network::floats() const {
  size_t count = 0;
  for (const Layer& layer : layers_) count += (layer.inputs + 1) * layer.units;
  return count;
}

ConstView Network::inputOf(size_t layer) const {
  return layer == 0 ? images_ : layers_[layer - 1].activations.view();
}

ConstView Network::forward(ConstView images) {
  images_ = images;
  for (size_t l = 0; l < layers_.size(); ++l) {
    Layer& layer = layers_[l];
    layer.activations.reshape(images.rows(), layer.units);
    multiply(inputOf(l), layer.weights(parameters()), layer.activations);
    for (size_t i = 0; i < images.rows(); ++i) {
      addScaled(layer.activations[i], 1, layer.biases(parameters()));
      if (l + 1 < layers_.size()) rectify(layer.activations[i]);
    }
  }
  return layers_.back().activations;
}

void Network::propagate(ConstView errors, Row gradient, bool squared) {
  const size_t count = errors.rows();
  layers_.back().errors.reshape(count, errors.cols());
  copy(errors, layers_.back().errors);
  for (size_t l = layers_.size(); l-- > 0;) {
    Layer& layer = layers_[l];
    if (l > 0) {
      Matrix& below = layers_[l - 1].errors;
      below.reshape(count, layer.inputs);
      multiply(layer.errors, transposed(layer.weights(parameters())), below);
      for (size_t i = 0; i < count; ++i) keepWhereActive(below[i], inputOf(l)[i]);
    }
    // One example's gradient is an outer product, so its square is that of the squares.
    if (squared) square(layer.errors);
    for (size_t first = 0; first < layer.inputs; first += kStrip) {
      const size_t width = std::min(kStrip, layer.inputs - first);
      strip_.reshape(width, count);
      transpose(inputOf(l).colRange(first, width), strip_);
      if (squared) square(strip_);
      multiply(strip_, layer.errors, layer.weights(gradient).rowRange(first, width));
    }
    std::ranges::fill(layer.biases(gradient), 0.0F);
    for (size_t i = 0; i < count; ++i) addScaled(layer.biases(gradient), 1, layer.errors[i]);
  }
}

}  // namespace atlas
