#pragma once

#include <algorithm>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/batch.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

/// Softmax regression with steps of a fixed length. They never shrink, so it follows a boundary
/// that turns.
class LinearExpert {
 public:
  explicit LinearExpert(float step) : step_(step) {}

  size_t classes() const { return weights_.rows(); }
  size_t floats() const { return weights_.size(); }

  /// `shares` must be 0.
  void vote(ConstRow features, Row shares) const {
    for (size_t label = 0; label < weights_.rows(); ++label) {
      shares[label] = dot(weights_[label], features);
    }
    const float largest = std::ranges::max(shares);
    float sum = 0;
    for (float& share : shares) sum += share = std::exp(share - largest);
    for (float& share : shares) share /= sum;
  }

  void learn(ConstRow features, size_t classes, Label truth, float influence) {
    std::vector<float> own(classes);
    vote(features, own);
    if (weights_.rows() < own.size()) {
      weights_.append(Matrix(own.size() - weights_.rows(), features.size()));
    }
    const float rate = influence * step_ / std::sqrt(squaredNorm(features));
    for (size_t label = 0; label < own.size(); ++label) {
      addScaled(weights_[label], rate * ((label == truth ? 1.0F : 0.0F) - own[label]), features);
    }
  }

  void write(Writer& out) const { out.exactMatrix(weights_); }
  void read(Reader& in, size_t classes, size_t features) {
    weights_ = in.exactMatrix(classes, features);
    for (size_t label = 0; label < weights_.rows(); ++label) {
      Reader::require(allWithin(weights_[label], envelope::kLargestInMatrix));
    }
  }

 private:
  float step_;
  Matrix weights_;
};

}  // namespace atlas
