#include "atlas/input/edge_encoder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

constexpr size_t kLeastDrawingSide = 4;

// Saved neurons depend on all of these. They were picked on validation data.
constexpr size_t kEdgeSide = 28;
constexpr size_t kEdgeGrid = 6;
constexpr double kGridStep = 26.0 / kEdgeGrid;
constexpr double kPoolDeviation = 0.38 * kGridStep;
constexpr size_t kEdgeFeatures = kEdgeGrid * kEdgeGrid * kEdgeDirections;
// The thumbnail has the cosine waves whose two frequencies add up to less than this.
constexpr size_t kThumbnailWaves = 13;
constexpr size_t kThumbnailFeatures = kThumbnailWaves * (kThumbnailWaves + 1) / 2;
constexpr float kThumbnailWeight = 0.15F;

/// Weights over a line of pixels, one set a row, and their transpose.
struct LineWeights {
  Matrix down;
  Matrix across;

  LineWeights(size_t count, double (*weight)(double index, double pixel)) : down(count, kEdgeSide) {
    for (size_t i = 0; i < count; ++i) {
      for (size_t x = 0; x < kEdgeSide; ++x) {
        down[i][x] = static_cast<float>(weight(static_cast<double>(i), static_cast<double>(x)));
      }
    }
    across = transposed(down);
  }
};

const LineWeights& edgePools() {
  static const LineWeights kPools(kEdgeGrid, [](double point, double pixel) {
    const double offset =
        pixel - (kEdgeSide - 1) / 2.0 - (point - (kEdgeGrid - 1) / 2.0) * kGridStep;
    // Far weights are 0, since products with tiny numbers are slow.
    const double deviations = offset / kPoolDeviation;
    return std::abs(deviations) < 5 ? std::exp(-deviations * deviations / 2) : 0;
  });
  return kPools;
}

const LineWeights& thumbnailWaves() {
  static const LineWeights kWaves(kThumbnailWaves, [](double frequency, double pixel) {
    return std::sqrt((frequency > 0 ? 2.0 : 1.0) / kEdgeSide) *
           std::cos(std::numbers::pi * frequency * (pixel + 0.5) / kEdgeSide);
  });
  return kWaves;
}

/// The room that encoding a picture takes, kept for the next.
class EdgeWorkspace {
 public:
  void encode(ConstRow picture, Row out) {
    writeEdges(picture, out.first(kEdgeFeatures));
    writeThumbnail(picture, out.subspan(kEdgeFeatures));
  }

 private:
  void writeEdges(ConstRow picture, Row out) {
    copy({picture.data(), kEdgeSide, kEdgeSide},
         padded_.view().rowRange(1, kEdgeSide).colRange(1, kEdgeSide));
    edgePlanes(padded_, planes_);
    multiplyDense(edgePools().down, planes_, {pooledDown_.data(), kEdgeGrid, planes_.cols()});
    multiplyDense({pooledDown_.data(), kEdgeGrid * kEdgeDirections, kEdgeSide}, edgePools().across,
                  {out.data(), kEdgeGrid * kEdgeDirections, kEdgeGrid});
    // To the power of 3/8, as the fourth root times the eighth: faint edges then count too.
    signedRoot(out, out);
    signedRoot(out, out);
    signedRoot(eighthRoots_, out);
    scaleColumns(asView(out), eighthRoots_, asView(out));
    makeUnit(out);
  }

  void writeThumbnail(ConstRow picture, Row out) {
    signedRoot(ink_, picture);
    makeUnit(ink_);
    multiplyDense(thumbnailWaves().down, {ink_.data(), kEdgeSide, kEdgeSide}, wavesDown_);
    multiplyDense(wavesDown_, thumbnailWaves().across, waves_);
    for (size_t down = 0, at = 0; down < kThumbnailWaves; at += kThumbnailWaves - down++) {
      std::ranges::copy(waves_[down].first(kThumbnailWaves - down), &out[at]);
    }
    scale(out, kThumbnailWeight, out);
  }

  Matrix padded_{kEdgeSide + 2, kEdgeSide + 2};
  Matrix planes_ = Matrix::uninitialized(kEdgeSide, kEdgeDirections* kEdgeSide);
  std::array<float, kEdgeGrid * kEdgeDirections * kEdgeSide> pooledDown_{};
  std::array<float, kEdgeFeatures> eighthRoots_{};
  std::array<float, kEdgeSide * kEdgeSide> ink_{};
  Matrix wavesDown_ = Matrix::uninitialized(kThumbnailWaves, kEdgeSide);
  Matrix waves_ = Matrix::uninitialized(kThumbnailWaves, kThumbnailWaves);
};

}  // namespace

EdgeEncoder::EdgeEncoder(size_t inputSize, Straighten deskew)
    : side_(static_cast<size_t>(std::sqrt(inputSize))), deskew_(deskew) {
  if (side_ < kLeastDrawingSide || side_ * side_ != inputSize) {
    fail(
        "drawings are grey square pictures of 4×4 or more, such as 28×28 = 784 numbers, but a row "
        "has ",
        inputSize);
  }
}

size_t EdgeEncoder::width() const { return kEdgeFeatures + kThumbnailFeatures; }

Matrix EdgeEncoder::encode(ConstView inputs) const {
  Matrix rows = Matrix::uninitialized(inputs.rows(), width());
  parallelRuns(inputs.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    EdgeWorkspace workspace;
    std::vector<float> resized;
    std::array<float, kEdgeSide * kEdgeSide> upright{};
    for (size_t row = first; row < first + count; ++row) {
      ConstRow picture = inputs[row];
      if (side_ != kEdgeSide) {
        picture = resized =
            valuesOf(resampled({picture.data(), side_, side_}, kEdgeSide, kEdgeSide));
      }
      const bool straightens = deskew_ != Straighten::nothing;
      if (straightens) deskew(picture, kEdgeSide, deskew_, upright);
      workspace.encode(straightens ? upright : picture, rows[row]);
    }
  });
  return rows;
}

Matrix EdgeEncoder::decode(ConstView rows) const {
  Matrix pictures(rows.rows(), side_ * side_);
  Matrix waves(kThumbnailWaves, kThumbnailWaves);
  const float factor = kEdgeSide / kThumbnailWeight / static_cast<float>(side_);
  for (size_t row = 0; row < rows.rows(); ++row) {
    const ConstRow thumbnail = rows[row].subspan(kEdgeFeatures);
    for (size_t down = 0, at = 0; down < kThumbnailWaves; at += kThumbnailWaves - down++) {
      const size_t count = kThumbnailWaves - down;
      scale(waves[down].first(count), factor, thumbnail.subspan(at, count));
    }
    const Matrix ink = product(product(thumbnailWaves().across, waves), thumbnailWaves().down);
    copy(resampled(ink, side_, side_), {pictures[row].data(), side_, side_});
  }
  return pictures;
}

}  // namespace atlas
