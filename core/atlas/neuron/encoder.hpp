#pragma once

#include <memory>

#include "atlas/math/matrix.hpp"
#include "atlas/neuron/settings.hpp"

namespace atlas {

/// What never learns: the input transform, and the random code
///
///     code(x) = unit((x − mean of x's own numbers) · P),  P Gaussian, from the seed.
class Encoder {
 public:
  explicit Encoder(const Settings& settings);

  /// Throws unless every row is a valid input.
  void check(ConstView inputs) const;
  Matrix transform(ConstView inputs) const;
  /// Of transformed images. Empty if the landmarks are on the chart.
  Matrix codes(ConstView images) const;

 private:
  size_t inputSize_;
  bool deskew_;
  bool root_;
  ColumnScale columns_;
  std::shared_ptr<const Matrix> projection_;
};

}  // namespace atlas
