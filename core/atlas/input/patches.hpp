// Small squares of a colour picture, and the typical ones among them.
#pragma once

#include <cstdint>

#include "atlas/math/matrix.hpp"

namespace atlas {

constexpr size_t kPatchSide = 6;
constexpr size_t kPatchSize = 3 * kPatchSide * kPatchSide;

/// Copies the patch with this top left pixel, minus its mean, over its deviation. The image is
/// `side`² pixels of red, green and blue from 0 to 1.
void takePatch(ConstRow image, size_t side, size_t x, size_t y, Row patch);
Matrix samplePatches(ConstView images, size_t side, size_t count, uint64_t seed);

/// ZCA whitening as one product: whitened = (patch, 1) · this.
Matrix whiteningOf(ConstView patches);
Matrix whitened(ConstView patches, ConstView whitening);

/// By k-means. With `spherical`, the prototypes have unit length and a patch goes to the one that
/// it lies along most, in either sign.
Matrix prototypesOf(ConstView patches, size_t count, bool spherical, uint64_t seed);

}  // namespace atlas
