// A whole encoder. docs/architecture.md says how to add it.
#pragma once

#include <cmath>

#include "atlas/input/encoder.hpp"

namespace atlas {

/// For counts, such as those of words.
class LogEncoder : public Encoder {
 public:
  explicit LogEncoder(size_t inputSize) : inputSize_(inputSize) {}

  size_t width() const override { return inputSize_; }
  Matrix encode(ConstView inputs) const override {
    Matrix rows(inputs);
    for (size_t i = 0; i < rows.rows(); ++i) {
      for (float& x : rows[i]) x = std::log1p(std::abs(x));
    }
    return rows;
  }

 private:
  size_t inputSize_;
};

}  // namespace atlas
