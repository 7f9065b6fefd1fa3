#include "atlas/input/patches.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// Coates et al. (2011): both keep noise in flat patches and faint directions from being amplified.
constexpr float kLeastPatchVariance = 10.0F / (255 * 255);
constexpr float kWhiteningRidge = 0.1F;
constexpr size_t kKMeansRounds = 10;

struct Assignment {
  size_t prototype;
  float product;
};

std::vector<Assignment> matchesOf(ConstView patches, ConstView prototypes, bool spherical) {
  const Matrix columns = transposed(prototypes);
  const std::vector<float> ones(prototypes.rows(), 1);
  std::vector<float> offsets(prototypes.rows());
  sumSquaresDown(columns, offsets);
  scale(offsets, spherical ? 0 : -0.5F, offsets);
  std::vector<Assignment> matches(patches.rows());
  parallelRuns(patches.rows(), 48, [&](size_t first, size_t count) {
    Matrix products = product(patches.rowRange(first, count), columns);
    for (size_t i = 0; i < count; ++i) {
      const Row row = products[i];
      size_t best = rescaleAndFindLargest(row, ones, offsets);
      if (spherical) {
        const float largest = row[best];
        scale(row, -1, row);
        const size_t opposite = rescaleAndFindLargest(row, ones, offsets);
        if (row[opposite] > largest) best = opposite;
      }
      matches[first + i] = {best, -row[best]};
    }
  });
  return matches;
}

}  // namespace

void takePatch(ConstRow image, size_t side, size_t x, size_t y, Row patch) {
  constexpr size_t kLine = 3 * kPatchSide;
  static constexpr auto kOnes = [] {
    std::array<float, kPatchSize> ones{};
    ones.fill(1);
    return ones;
  }();
  for (size_t line = 0; line < kPatchSide; ++line) {
    std::copy_n(&image[3 * ((y + line) * side + x)], kLine, &patch[line * kLine]);
  }
  addScaled(patch, -dot(patch, kOnes) / kPatchSize, kOnes);
  scale(patch, 1 / std::sqrt(squaredNorm(patch) / kPatchSize + kLeastPatchVariance), patch);
}

Matrix samplePatches(ConstView images, size_t side, size_t count, uint64_t seed) {
  Random random(seed, 1);
  Matrix patches = Matrix::uninitialized(count, kPatchSize);
  for (size_t i = 0; i < count; ++i) {
    const size_t x = random.below(side - kPatchSide + 1);
    const size_t y = random.below(side - kPatchSide + 1);
    takePatch(images[i * images.rows() / count], side, x, y, patches[i]);
  }
  return patches;
}

Matrix whiteningOf(ConstView patches) {
  const float share = 1 / static_cast<float>(patches.rows());
  std::vector<float> mean(kPatchSize);
  for (size_t i = 0; i < patches.rows(); ++i) addScaled(mean, share, patches[i]);
  Matrix covariance = Matrix::uninitialized(kPatchSize, kPatchSize);
  gram(transposed(patches), covariance);
  for (size_t i = 0; i < kPatchSize; ++i) {
    scale(covariance[i], share, covariance[i]);
    addScaled(covariance[i], -mean[i], mean);
  }
  // A direction in which no patch varies, such as colour in grey pictures, is dropped.
  auto [variances, axes] = leadingEigenpairs(covariance, kPatchSize, 1e-5F);
  orthonormalize(axes);
  const Matrix back = transposed(axes);
  for (size_t i = 0; i < axes.rows(); ++i) {
    scale(axes[i], 1 / std::sqrt(variances[i] + kWhiteningRidge), axes[i]);
  }
  Matrix whitening = product(back, axes);
  scale(mean, -1, mean);
  whitening.append(product(asConstView(mean), whitening));
  return whitening;
}

Matrix whitened(ConstView patches, ConstView whitening) {
  Matrix out = product(patches, whitening.rowRange(0, kPatchSize));
  for (size_t i = 0; i < out.rows(); ++i) addScaled(out[i], 1, whitening[kPatchSize]);
  return out;
}

Matrix prototypesOf(ConstView patches, size_t count, bool spherical, uint64_t seed) {
  Random random(seed, 2);
  Matrix prototypes(count, kPatchSize);
  for (size_t round = 0; round <= kKMeansRounds; ++round) {
    Matrix sums(count, kPatchSize);
    std::vector<float> weights(count);
    const auto matches =
        round > 0 ? matchesOf(patches, prototypes, spherical) : std::vector<Assignment>();
    for (size_t i = 0; i < matches.size(); ++i) {
      addScaled(sums[matches[i].prototype], spherical ? matches[i].product : 1, patches[i]);
      weights[matches[i].prototype] += 1;
    }
    for (size_t p = 0; p < count; ++p) {
      // One that nothing chose starts again, from a patch.
      const ConstRow sum = weights[p] > 0 ? sums[p] : patches[random.below(patches.rows())];
      const float length = spherical ? std::sqrt(squaredNorm(sum)) : std::max(weights[p], 1.0F);
      scale(prototypes[p], length > 1e-10F ? 1 / length : 0, sum);
    }
  }
  return prototypes;
}

}  // namespace atlas
