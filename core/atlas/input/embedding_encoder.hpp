#pragma once

#include "atlas/input/encoder.hpp"

namespace atlas {

/// The output of another model, at unit length. Its columns are not standardised: that would take
/// more examples than a lesson on the spot has.
class EmbeddingEncoder : public Encoder {
 public:
  explicit EmbeddingEncoder(size_t inputSize) : inputSize_(inputSize) {}

  size_t width() const override { return inputSize_; }
  Matrix encode(ConstView inputs) const override {
    Matrix rows(inputs);
    for (size_t i = 0; i < rows.rows(); ++i) makeUnit(rows[i]);
    return rows;
  }

 private:
  size_t inputSize_;
};

}  // namespace atlas
