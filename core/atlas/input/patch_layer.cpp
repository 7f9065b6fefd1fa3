#include "atlas/input/patch_layer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr size_t kPatchesPerPrototype = 64;
constexpr size_t kLeastPatches = 30'000;
constexpr float kResponseThreshold = 0.25F;
// As a share of the side, from the middle of a quadrant.
constexpr float kPoolReach = 0.45F;
// Of the mean variance. A feature that hardly varied at first must not drown the others later.
constexpr float kLeastVarianceShare = 0.01F;
// Lines of patches, and filters, whose responses are pooled while still in the cache.
constexpr size_t kLinesAtOnce = 2;
constexpr size_t kFiltersAtOnce = 64;

size_t sideOf(size_t inputSize) {
  return static_cast<size_t>(std::lround(std::sqrt(static_cast<double>(inputSize) / 3)));
}

/// The patches of these lines, each with a 1 after it.
void takeLines(ConstRow image, size_t side, size_t top, size_t lines, Matrix& patches) {
  const size_t across = side - kPatchSide + 1;
  patches.reshape(lines * across, kPatchSize + 1);
  for (size_t i = 0; i < patches.rows(); ++i) {
    takePatch(image, side, i % across, top + i / across, patches[i].first(kPatchSize));
    patches[i].back() = 1;
  }
}

constexpr size_t kHalfPatch = kPatchSize / 2;
/// The places in a patch that a mirror exchanges.
constexpr auto kMirrorPairs = [] {
  std::array<std::pair<size_t, size_t>, kHalfPatch> pairs{};
  for (size_t i = 0, found = 0; i < kPatchSize; ++i) {
    const size_t x = i / 3 % kPatchSide;
    if (2 * x < kPatchSide) pairs[found++] = {i, i + 3 * (kPatchSide - 1 - 2 * x)};
  }
  return pairs;
}();

/// Splits a patch into the half that a mirror negates and the half that it keeps. A prototype's
/// products with the patch and with its mirror image are then even ± odd, for the price of one.
void fold(Row patch) {
  std::array<float, kPatchSize> whole{};
  std::copy_n(patch.begin(), kPatchSize, whole.begin());
#pragma GCC unroll 54
  for (size_t i = 0; i < kHalfPatch; ++i) {
    const auto [left, right] = kMirrorPairs[i];
    patch[i] = whole[left] - whole[right];
    patch[kHalfPatch + i] = whole[left] + whole[right];
  }
}

/// For each position along a side, its weights in the near half and in the far one.
Matrix fading(size_t positions) {
  Matrix weights(2, positions);
  for (size_t i = 0; i < positions; ++i) {
    const float at = (static_cast<float>(i) + 0.5F) / static_cast<float>(positions);
    weights[0][i] = weights[1][positions - 1 - i] =
        std::max(1 - std::abs(at - 0.25F) / kPoolReach, 0.0F);
  }
  return weights;
}

Matrix standardOf(Matrix features) {
  const float share = 1 / static_cast<float>(features.rows());
  Matrix standard(2, features.cols());
  for (size_t i = 0; i < features.rows(); ++i) addScaled(standard[0], share, features[i]);
  for (size_t i = 0; i < features.rows(); ++i) addScaled(features[i], -1, standard[0]);
  sumSquaresDown(features, standard[1]);
  float mean = 0;
  for (float& variance : standard[1])
    mean += (variance *= share) / static_cast<float>(features.cols());
  // One image, or copies of it, have no variance to go by.
  const float level = squaredNorm(standard[0]) / static_cast<float>(features.cols());
  const float least = mean > 1e-6F * level ? kLeastVarianceShare * mean : level + 1e-6F;
  for (float& variance : standard[1]) variance = 1 / std::sqrt(variance + least);
  return standard;
}

}  // namespace

PatchLayer::PatchLayer(const LayerShape& shape, ConstView images, uint64_t seed)
    : shape_(shape), side_(sideOf(images.cols())) {
  const size_t count = std::max(kLeastPatches, kPatchesPerPrototype * shape.prototypes);
  const Matrix patches = samplePatches(images, side_, count, seed);
  whitening_ = whiteningOf(patches);
  const Matrix white = whitened(patches, whitening_);
  bool flat = true;
  for (size_t i = 0; i < images.rows() && flat; ++i) {
    flat = std::ranges::equal(images[i].subspan(3), images[i].first(images.cols() - 3));
  }
  if (flat)
    fail(
        "the patch layer cannot learn from pictures that are each one flat colour: learn their "
        "pixels instead");
  prototypes_ = prototypesOf(white, shape.prototypes, shape.response == Response::twoSided, seed);
  prepareFilters();
  standard_ = standardOf(pooled(images));
}

PatchLayer::PatchLayer(const LayerShape& shape, size_t inputSize, Reader& in)
    : shape_(shape),
      side_(sideOf(inputSize)),
      whitening_(in.matrix(kPatchSize + 1, kPatchSize)),
      prototypes_(in.matrix(shape.prototypes, kPatchSize)),
      standard_(in.exactMatrix(2, shape.features())) {
  prepareFilters();
}

void PatchLayer::write(Writer& out) const {
  out.matrix(whitening_);
  out.matrix(prototypes_);
  out.exactMatrix(standard_);
}

bool PatchLayer::operator==(const PatchLayer& other) const {
  const auto same = [](ConstView a, ConstView b) {
    for (size_t i = 0; i < a.rows(); ++i) {
      if (!std::ranges::equal(a[i], b[i])) return false;
    }
    return true;
  };
  return shape_ == other.shape_ && side_ == other.side_ && same(whitening_, other.whitening_) &&
         same(prototypes_, other.prototypes_) && same(standard_, other.standard_);
}

void PatchLayer::prepareFilters() {
  const size_t count = shape_.prototypes;
  const Matrix columns = transposed(prototypes_);
  const Matrix plain = product(whitening_, columns);
  if (shape_.response == Response::triangle) {
    // ‖z − c‖² = ‖z‖² + (‖c‖² − 2 z·c).
    filters_ = plain;
    for (size_t i = 0; i <= kPatchSize; ++i) scale(filters_[i], -2, filters_[i]);
    for (size_t p = 0; p < count; ++p) filters_[kPatchSize][p] += squaredNorm(prototypes_[p]);
    return;
  }
  filters_ = Matrix(kPatchSize + 1, count);
  std::ranges::copy(plain[kPatchSize], filters_[kPatchSize].begin());
  for (size_t i = 0; i < kHalfPatch; ++i) {
    const auto [left, right] = kMirrorPairs[i];
    for (const size_t side : {left, right}) {
      addScaled(filters_[i], side == left ? 0.5F : -0.5F, plain[side]);
      addScaled(filters_[kHalfPatch + i], 0.5F, plain[side]);
    }
  }
}

void PatchLayer::poolTriangle(ConstRow image, Row out) const {
  thread_local Matrix patches;
  thread_local Matrix squares;
  const size_t across = positions();
  std::ranges::fill(out, 0.0F);
  for (size_t top = 0; top < across; top += kLinesAtOnce) {
    takeLines(image, side_, top, std::min(kLinesAtOnce, across - top), patches);
    const Matrix white = product(patches, whitening_);
    squares.reshape(patches.rows(), shape_.prototypes);
    multiplyDense(patches, filters_, squares);
    for (size_t i = 0; i < patches.rows(); ++i) {
      const size_t quadrant = 2 * (2 * (top + i / across) / across) + 2 * (i % across) / across;
      addTriangle(out.subspan(quadrant * shape_.prototypes, shape_.prototypes), squares[i],
                  squaredNorm(white[i]));
    }
  }
}

void PatchLayer::poolTwoSided(ConstRow image, Row out) const {
  thread_local Matrix patches;
  const size_t across = positions();
  const size_t count = shape_.prototypes;
  const Matrix weights = fading(across);
  takeLines(image, side_, 0, across, patches);
  for (size_t i = 0; i < patches.rows(); ++i) fold(patches[i]);

  // Rows: the image or its mirror image, top or bottom, left or right, and the sign.
  Matrix pools(16, count);
  Matrix odd;
  Matrix even;
  for (size_t first = 0; first < count; first += kFiltersAtOnce) {
    const size_t width = std::min(kFiltersAtOnce, count - first);
    const Matrix filters(filters_.view().colRange(first, width));
    for (size_t top = 0; top < across; top += kLinesAtOnce) {
      const size_t lines = std::min(kLinesAtOnce, across - top);
      const ConstView some = patches.view().rowRange(top * across, lines * across);
      odd.reshape(some.rows(), width);
      even.reshape(some.rows(), width);
      multiplyDense(some.colRange(0, kHalfPatch), filters.view().rowRange(0, kHalfPatch), odd);
      multiplyDense(some.colRange(kHalfPatch, kHalfPatch + 1),
                    filters.view().rowRange(kHalfPatch, kHalfPatch + 1), even);
      for (size_t y = 0; y < lines; ++y) {
        poolLine(even.view().rowRange(y * across, across), odd.view().rowRange(y * across, across),
                 kResponseThreshold, weights, top + y, pools.view().colRange(first, width));
      }
    }
  }
  for (size_t row = 0; row < pools.rows(); ++row) signedRoot(pools[row], pools[row]);
  for (size_t row = 0; row < 8; ++row) {
    const Row own = out.subspan(row * count, count);
    std::ranges::copy(pools[row], own.begin());
    addScaled(own, 1, pools[8 + (row ^ 2U)]);  // Left and right change places.
  }
}

Matrix PatchLayer::pooled(ConstView images) const {
  Matrix out = Matrix::uninitialized(images.rows(), shape_.features());
  parallelFor(images.rows(), [&](size_t row) {
    if (shape_.response == Response::triangle) return poolTriangle(images[row], out[row]);
    poolTwoSided(images[row], out[row]);
  });
  return out;
}

Matrix PatchLayer::features(ConstView images) const {
  Matrix out = pooled(images);
  for (size_t row = 0; row < out.rows(); ++row) {
    const Row own = out[row];
    for (size_t i = 0; i < own.size(); ++i) own[i] = (own[i] - standard_[0][i]) * standard_[1][i];
  }
  return out;
}

}  // namespace atlas
