#include "atlas/locks/layers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "atlas/math/kernels.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas::locks {
namespace {

/// weights' gradient += gradient · inputᵀ.
void addWeightGradient(Node& weights, ConstView gradient, ConstView input) {
  Matrix change = Matrix::uninitialized(gradient.rows(), input.rows());
  multiplyTransposed(gradient, input, change);
  accumulate(weights.gradient, 1, change);
}

Node& addBias(Tape& tape, Node& x, Node& bias) {
  Matrix& ones = tape.scratch(1, x.value.cols());
  fill(ones, 1);
  for (size_t i = 0; i < x.value.rows(); ++i) addScaled(x.value[i], bias.value[0][i], ones[0]);
  tape.onBackward([&] {
    for (size_t i = 0; i < x.value.rows(); ++i) bias.gradient[0][i] += dot(x.gradient[i], ones[0]);
  });
  return x;
}

/// Gives each pixel the 3×3 pixels around it, as 9 times the rows.
void gatherTaps(ConstView x, size_t side, size_t dilation, View taps) {
  const auto pixels = static_cast<ptrdiff_t>(x.cols());
  const auto width = static_cast<ptrdiff_t>(side);
  const auto reach = static_cast<ptrdiff_t>(std::min(dilation, side));
  for (size_t row = 0; row < taps.rows(); ++row) {
    const ptrdiff_t dx = (static_cast<ptrdiff_t>(row % 3) - 1) * reach;
    const ptrdiff_t dy = (static_cast<ptrdiff_t>(row / 3 % 3) - 1) * reach;
    const ptrdiff_t shift = std::clamp(dy * width + dx, -pixels, pixels);
    const ptrdiff_t first = std::max<ptrdiff_t>(0, -shift);
    const ptrdiff_t end = std::min(pixels, pixels - shift);
    const float* from = x[row / 9].data();
    float* to = taps[row].data();
    std::fill(to, to + first, 0.0F);
    std::copy(from + (first + shift), from + (end + shift), to + first);
    std::fill(to + end, to + pixels, 0.0F);
    // What came around the edge of a line.
    for (ptrdiff_t k = 0; k < std::abs(dx); ++k) {
      for (ptrdiff_t at = dx < 0 ? k : width - 1 - k; at < pixels; at += width) to[at] = 0;
    }
  }
}

/// The convolution that takes a gradient back: turned by half, with inputs and outputs exchanged.
Matrix flipped(ConstView weights) {
  Matrix out = Matrix::uninitialized(weights.cols() / 9, 9 * weights.rows());
  for (size_t i = 0; i < weights.rows(); ++i) {
    for (size_t j = 0; j < weights.cols(); ++j) out[j / 9][9 * i + 8 - j % 9] = weights[i][j];
  }
  return out;
}

/// Adds taps · picture · tapsᵀ, for each square picture in the rows of x.
void addResized(ConstView taps, ConstView x, View sums) {
  const size_t from = taps.cols();
  const size_t to = taps.rows();
  const Matrix across = transposed(taps);
  for (size_t i = 0; i < x.rows(); ++i) {
    for (size_t picture = 0; picture < x.cols() / (from * from); ++picture) {
      const Matrix lines = product({&x[i][picture * from * from], from, from}, across);
      multiplyAdd(taps, lines, {&sums[i][picture * to * to], to, to});
    }
  }
}

}  // namespace

Layer Layer::drawn(size_t outputs, size_t inputs, Random& random) {
  const double bound = 1 / std::sqrt(inputs);
  const auto draw = [&](size_t rows, size_t cols) {
    Matrix values(rows, cols);
    for (size_t i = 0; i < rows; ++i) {
      for (float& value : values[i]) value = static_cast<float>(random.uniform(-bound, bound));
    }
    return Node::weight(std::move(values));
  };
  return {draw(outputs, inputs), draw(1, outputs)};
}

Layer Layer::zero(size_t outputs, size_t inputs) {
  return {Node::weight(Matrix(outputs, inputs)), Node::weight(Matrix(1, outputs))};
}

Node& linear(Tape& tape, Node& weights, Node& x) {
  Node& y = tape.node(weights.value.rows(), x.value.cols());
  multiplyDense(weights.value, x.value, y.value);
  tape.onBackward([&] {
    if (!weights.constant) addWeightGradient(weights, y.gradient, x.value);
    if (!x.constant) multiplyAdd(transposed(weights.value), y.gradient, x.gradient);
  });
  return y;
}

Node& affine(Tape& tape, Layer& layer, Node& x) {
  return addBias(tape, linear(tape, layer.weights, x), layer.bias);
}

Node& convolve(Tape& tape, Layer& layer, Node& x, size_t side, size_t dilation) {
  Node& y = tape.node(layer.weights.value.rows(), x.value.cols());
  Matrix& taps = tape.scratch(9 * x.value.rows(), x.value.cols());
  gatherTaps(x.value, side, dilation, taps);
  multiplyDense(layer.weights.value, taps, y.value);
  tape.onBackward([&, side, dilation] {
    addWeightGradient(layer.weights, y.gradient, taps);
    if (x.constant) return;
    taps.reshape(9 * y.value.rows(), y.value.cols());
    gatherTaps(y.gradient, side, dilation, taps);
    multiplyAdd(flipped(layer.weights.value), taps, x.gradient);
  });
  return addBias(tape, y, layer.bias);
}

Node& enlarge(Tape& tape, Node& x, size_t from, size_t to) {
  Matrix identity(from, from);
  for (size_t i = 0; i < from; ++i) identity[i][i] = 1;
  const Matrix taps = resampled(identity, from, to);
  Node& y = tape.node(x.value.rows(), x.value.cols() / (from * from) * to * to);
  fill(y.value, 0);
  addResized(taps, x.value, y.value);
  tape.onBackward([&, taps] { addResized(transposed(taps), y.gradient, x.gradient); });
  return y;
}

Node& add(Tape& tape, Node& a, Node& b, float factor) {
  Node& y = tape.nodeLike(a);
  copy(a.value, y.value);
  accumulate(y.value, factor, b.value);
  tape.onBackward([&, factor] {
    if (!a.constant) accumulate(a.gradient, 1, y.gradient);
    if (!b.constant) accumulate(b.gradient, factor, y.gradient);
  });
  return y;
}

Node& rowsOf(Tape& tape, Node& x, size_t first, size_t count, float factor) {
  Node& y = tape.node(count, x.value.cols());
  for (size_t i = 0; i < count; ++i) scale(y.value[i], factor, x.value[first + i]);
  tape.onBackward([&, first, count, factor] {
    accumulate(x.gradient.view().rowRange(first, count), factor, y.gradient);
  });
  return y;
}

Node& tanh(Tape& tape, Node& x) {
  Node& y = tape.nodeLike(x);
  for (size_t i = 0; i < x.value.rows(); ++i) {
    std::ranges::transform(x.value[i], y.value[i].begin(), [](float v) { return std::tanh(v); });
  }
  tape.onBackward([&] {
    for (size_t i = 0; i < x.value.rows(); ++i) {
      for (size_t j = 0; j < x.value.cols(); ++j) {
        x.gradient[i][j] += (1 - y.value[i][j] * y.value[i][j]) * y.gradient[i][j];
      }
    }
  });
  return y;
}

Node& rectify(Tape& tape, Node& x, float slope) {
  const auto bend = [&x, slope](Matrix& target) {
    for (size_t i = 0; i < target.rows(); ++i) {
      const ConstRow signs = x.value[i];
      const Row row = target[i];
      for (size_t j = 0; j < row.size(); ++j) row[j] *= signs[j] > 0 ? 1 : slope;
    }
  };
  bend(x.value);
  tape.onBackward([&x, bend] { bend(x.gradient); });
  return x;
}

float squaredError(Tape& tape, Node& x, ConstView target, float factor) {
  Matrix& error = tape.scratch(target.rows(), target.cols());
  copy(x.value, error);
  float sum = 0;
  for (size_t i = 0; i < error.rows(); ++i) sum += subtractAndSquare(error[i], target[i]);
  tape.onBackward([&, factor] { accumulate(x.gradient, 2 * factor, error); });
  return factor * sum;
}

void softmax(ConstView scores, View out) {
  for (size_t j = 0; j < scores.cols(); ++j) {
    float largest = scores[0][j];
    for (size_t i = 1; i < scores.rows(); ++i) largest = std::max(largest, scores[i][j]);
    float sum = 0;
    for (size_t i = 0; i < scores.rows(); ++i) sum += out[i][j] = std::exp(scores[i][j] - largest);
    for (size_t i = 0; i < scores.rows(); ++i) out[i][j] /= sum;
  }
}

std::vector<float> rarityWeights(std::span<const uint8_t> labels, size_t classes, float power) {
  std::vector<float> weights(classes);
  for (size_t label = 0; label < classes; ++label) {
    const float share =
        static_cast<float>(std::ranges::count(labels, label)) / static_cast<float>(labels.size());
    weights[label] = std::pow(share + 0.002F, -power);
  }
  return weights;
}

float crossEntropy(Tape& tape, Node& scores, std::span<const uint8_t> labels, ConstRow weights) {
  Matrix& error = tape.scratch(scores.value.rows(), labels.size());
  softmax(scores.value, error);
  const Row counts = tape.scratch(1, labels.size())[0];
  double loss = 0;
  for (size_t j = 0; j < labels.size(); ++j) {
    counts[j] = labels[j] < weights.size() ? weights[labels[j]] : 0;
    if (counts[j] == 0) continue;
    loss -= counts[j] * std::log(std::max(error[labels[j]][j], 1e-30F));
    error[labels[j]][j] -= 1;
  }
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (total == 0) return 0;
  scale(counts, static_cast<float>(1 / total), counts);
  tape.onBackward([&, counts] { addScaledColumns(scores.gradient, counts, error); });
  return static_cast<float>(loss / total);
}

}  // namespace atlas::locks
