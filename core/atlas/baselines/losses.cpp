#include "atlas/baselines/losses.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

/// Classes this far behind get nothing: their errors would be denormal, and so very slow.
constexpr float kNegligible = -40;

void softmax(ConstRow logits, float temperature, const ClassMask& mask, Row out) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  for (size_t c = 0; c < out.size(); ++c) {
    out[c] = mask.empty() || mask[c] ? logits[c] / temperature : kLowest;
  }
  const float largest = std::ranges::max(out);
  float sum = 0;
  for (float& value : out) {
    value = value - largest < kNegligible ? 0 : std::exp(value - largest);
    sum += value;
  }
  for (float& value : out) value /= sum;
}

}  // namespace

void crossEntropyErrors(ConstView logits, LabelSpan labels, float weight, View errors,
                        const ClassMask& mask) {
  const float factor = weight / static_cast<float>(logits.rows());
  for (size_t i = 0; i < logits.rows(); ++i) {
    softmax(logits[i], 1, mask, errors[i]);
    errors[i][labels[i]] -= 1;
    for (float& error : errors[i]) error *= factor;
  }
}

void squaredErrors(ConstView logits, ConstView targets, float weight, View errors) {
  const float factor = 2 * weight / static_cast<float>(logits.rows() * logits.cols());
  for (size_t i = 0; i < logits.rows(); ++i) {
    for (size_t c = 0; c < logits.cols(); ++c) {
      errors[i][c] = factor * (logits[i][c] - targets[i][c]);
    }
  }
}

void addDistillationErrors(ConstView logits, ConstView teacher, float temperature, float weight,
                           View errors, const ClassMask& mask) {
  const float factor = weight / temperature / static_cast<float>(logits.rows());
  std::vector<float> probabilities(logits.cols());
  for (size_t i = 0; i < logits.rows(); ++i) {
    softmax(logits[i], temperature, mask, probabilities);
    addScaled(errors[i], factor, probabilities);
    softmax(teacher[i], temperature, mask, probabilities);
    addScaled(errors[i], -factor, probabilities);
  }
}

}  // namespace atlas
