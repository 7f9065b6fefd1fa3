#pragma once

#include "atlas/input/deskew.hpp"
#include "atlas/input/encoder.hpp"

namespace atlas {

/// Reads a grey square picture by the directions of its ink's edges (after Liu et al., 2003).
///
/// A row says how much edge runs in each of 8 directions around each point of a 6×6 grid. After
/// that comes a faint thumbnail of the ink itself. It hardly counts in any distance, but a chart
/// then carries a picture of its mean and of each direction.
class EdgeEncoder : public Encoder {
 public:
  EdgeEncoder(size_t inputSize, Straighten deskew);

  size_t width() const override;
  Matrix encode(ConstView inputs) const override;
  /// The thumbnail, as the roots of the pixels at unit length.
  Matrix decode(ConstView rows) const override;

 private:
  size_t side_;
  Straighten deskew_;
};

}  // namespace atlas
