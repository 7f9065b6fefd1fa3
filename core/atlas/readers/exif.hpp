#pragma once

#include "atlas/readers/decode.hpp"

namespace atlas {

/// Whether data starts with the mark that EXIF has in a JPEG file, and in some WebP files.
bool startsAsExif(std::span<const uint8_t> data);

/// From 1 to 8, out of EXIF data with or without that mark. Damaged data gives 1, as in a viewer.
int exifOrientation(std::span<const uint8_t> tiff);

/// The picture as it is meant to be seen, if it is stored in that orientation.
Picture upright(Picture stored, int orientation);

}  // namespace atlas
