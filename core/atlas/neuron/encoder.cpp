#include "atlas/neuron/encoder.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/features/deskew.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr size_t kRowsPerTask = 144;

/// Centring P's columns is the same as centring each image, and keeps an image's zeros.
Matrix centredProjection(size_t inputSize, uint64_t seed) {
  Random random(seed);
  Matrix projection = Matrix::uninitialized(inputSize, kCodeSize);
  std::vector<float> sums(kCodeSize);
  for (size_t i = 0; i < inputSize; ++i) {
    for (size_t j = 0; j < kCodeSize; ++j) sums[j] += projection[i][j] = random.gaussian();
  }
  for (size_t i = 0; i < inputSize; ++i) {
    for (size_t j = 0; j < kCodeSize; ++j)
      projection[i][j] -= sums[j] / static_cast<float>(inputSize);
  }
  return projection;
}

/// A row no longer than `noise`, squared, has no direction and becomes zero.
void makeUnit(Row row, float noise) {
  const float squared = squaredNorm(row);
  scale(row, squared > std::max(noise, 1e-30F) ? 1 / std::sqrt(squared) : 0, row);
}

void scaleColumns(ConstRow input, const ColumnScale& columns, Row out) {
  for (size_t i = 0; i < out.size(); ++i) {
    const float scaled = (input[i] - columns.centres[i]) * columns.factors[i];
    out[i] = std::clamp(scaled, -kLargestInput, kLargestInput);
  }
}

}  // namespace

Encoder::Encoder(const Settings& settings)
    : inputSize_(settings.inputSize),
      deskew_(settings.deskew),
      root_(settings.root),
      columns_(settings.columns),
      shape_(settings.layer) {
  settings.check();
  if (settings.space == LandmarkSpace::code) {
    projection_ =
        std::make_shared<const Matrix>(centredProjection(settings.features(), settings.seed));
  }
}

void Encoder::check(ConstView inputs) const {
  if (inputs.cols() != inputSize_) {
    fail("a row has ", inputs.cols(), " numbers, but this neuron takes ", inputSize_);
  }
  for (size_t row = 0; row < inputs.rows(); ++row) {
    if (allWithin(inputs[row], kLargestInput)) continue;
    for (const float value : inputs[row]) {
      if (std::isnan(value)) fail("row ", row, " holds NaN: every number must be finite");
      if (std::isinf(value)) fail("row ", row, " holds infinity: every number must be finite");
    }
    fail("row ", row, " holds a number larger than ", kLargestInput);
  }
}

Matrix Encoder::transform(ConstView inputs) const {
  if (layer_) return layer_->features(inputs);
  Matrix images = Matrix::uninitialized(inputs.rows(), inputSize_);
  const auto side = static_cast<size_t>(std::sqrt(inputSize_));
  parallelRuns(inputs.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    for (size_t row = first; row < first + count; ++row) {
      const Row image = images[row];
      if (deskew_) {
        deskew(inputs[row], side, image);
      } else if (!columns_.empty()) {
        scaleColumns(inputs[row], columns_, image);
      } else if (!root_) {
        std::ranges::copy(inputs[row], image.begin());
      }
      if (root_) {
        signedRoot(image, deskew_ || !columns_.empty() ? image : inputs[row]);
        makeUnit(image, 0);
      }
    }
  });
  return images;
}

Matrix Encoder::codes(ConstView images) const {
  if (!projection_) return {};
  Matrix codes = Matrix::uninitialized(images.rows(), kCodeSize);
  parallelRuns(images.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    multiply(images.rowRange(first, count), *projection_, codes.view().rowRange(first, count));
    // What is left of a flat image is rounding alone.
    for (size_t row = first; row < first + count; ++row) {
      makeUnit(codes[row], 1e-8F * squaredNorm(images[row]));
    }
  });
  return codes;
}

}  // namespace atlas
