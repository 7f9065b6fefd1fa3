#pragma once

#include "atlas/readers/decode.hpp"

namespace atlas {

/// From 1 to 8, out of EXIF data from its TIFF header on. Damaged data gives 1, as in a viewer.
int exifOrientation(std::span<const uint8_t> tiff);

/// The picture as it is meant to be seen, if it is stored in that orientation.
Picture upright(Picture stored, int orientation);

}  // namespace atlas
