// Filters on grey images, each a matrix with one row per line of pixels.
#pragma once

#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A part of an image, in pixels. It may reach past the edges, where the image is 0.
struct Region {
  double left;
  double top;
  double width;
  double height;
};

/// Averages areas when it shrinks, and is bilinear when it enlarges.
Matrix resampled(ConstView image, const Region& part, size_t width, size_t height);
Matrix resampled(ConstView image, size_t width, size_t height);

/// The mean of the square within `radius` of each pixel.
Matrix blurred(ConstView image, size_t radius);
/// Fills every dark mark that a square of this radius does not fit in, and keeps slopes and steps.
Matrix closed(ConstView image, size_t radius);
/// The darkest of the square within `radius` of each pixel.
Matrix eroded(ConstView image, size_t radius);
/// From each pixel to the nearest one above `level`, or with `above` false, not above it.
Matrix distancesTo(ConstView image, float level, bool above);

std::vector<float> valuesOf(ConstView image);
/// The value that `share` of the values lie below. There must be at least one.
float quantile(std::vector<float> values, double share);

template <typename Change>
void changeEach(View image, const Change& change) {
  for (size_t y = 0; y < image.rows(); ++y) {
    for (float& value : image[y]) value = change(value);
  }
}

}  // namespace atlas
