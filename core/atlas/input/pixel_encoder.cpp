#include "atlas/input/pixel_encoder.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {

void PixelEncoder::encodeRow(ConstRow input, Row out) const {
  const ColumnScale& columns = steps_->columns;
  ConstRow sofar = out;
  if (steps_->deskew != Straighten::nothing) {
    deskew(input, static_cast<size_t>(std::sqrt(inputSize_)), steps_->deskew, out);
  } else if (!columns.empty()) {
    for (size_t i = 0; i < out.size(); ++i) {
      const float scaled = (input[i] - columns.centres[i]) * columns.factors[i];
      out[i] = std::clamp(scaled, -kLargestInput, kLargestInput);
    }
  } else if (steps_->root) {
    sofar = input;
  } else {
    std::ranges::copy(input, out.begin());
  }
  if (!steps_->root) return;
  signedRoot(out, sofar);
  makeUnit(out);
}

Matrix PixelEncoder::encode(ConstView inputs) const {
  Matrix rows = Matrix::uninitialized(inputs.rows(), inputSize_);
  parallelRuns(inputs.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    for (size_t row = first; row < first + count; ++row) encodeRow(inputs[row], rows[row]);
  });
  return rows;
}

}  // namespace atlas
