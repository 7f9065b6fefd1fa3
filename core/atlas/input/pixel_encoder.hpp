#pragma once

#include "atlas/input/columns.hpp"
#include "atlas/input/deskew.hpp"
#include "atlas/input/encoder.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

/// Leaves each number in its place. It may deskew the row or scale its columns, and then take
/// signed square roots at unit length.
class PixelEncoder : public Encoder {
 public:
  struct Steps {
    Straighten deskew = Straighten::nothing;
    ColumnScale columns;
    bool root = false;
  };

  PixelEncoder(size_t inputSize, Steps steps) : inputSize_(inputSize), steps_(std::move(steps)) {}

  size_t width() const override { return inputSize_; }
  Matrix encode(ConstView inputs) const override;

 private:
  void encodeRow(ConstRow input, Row out) const;

  size_t inputSize_;
  CopyOnWrite<Steps> steps_;
};

}  // namespace atlas
