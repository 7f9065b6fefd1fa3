#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

constexpr uint64_t kMostPixels = 250'000'000;

/// Lines of red, green, blue and alpha bytes, from the top left, as in a canvas's `ImageData`.
struct PictureView {
  std::span<const uint8_t> rgba;
  size_t width = 0;
  size_t height = 0;
};

/// An id for each pixel, line by line.
struct Segmentation {
  std::vector<uint16_t> ids;
  size_t width = 0;
  size_t height = 0;
};

/// Whole pixels. `right` and `bottom` are past the last.
struct Box {
  size_t left = 0;
  size_t top = 0;
  size_t right = 0;
  size_t bottom = 0;

  size_t width() const { return right - left; }
  size_t height() const { return bottom - top; }
  size_t side() const { return width() > height() ? width() : height(); }
};

inline ConstView partOf(ConstView image, const Box& box) {
  return image.rowRange(box.top, box.height()).colRange(box.left, box.width());
}

/// Part of a picture, opaque and small enough to filter.
struct Colours {
  std::array<Matrix, 3> planes;  ///< Red, green and blue, from 0 to 1.
  size_t shrink = 1;             ///< Pixels of the picture along one pixel of a plane.

  Matrix grey() const;
};

/// Throws if a picture of this size is empty or too large.
void checkPictureSize(uint64_t width, uint64_t height);
/// Throws also if the bytes are not four a pixel.
void checkPicture(const PictureView& picture);

/// What is transparent becomes black behind light marks and white behind dark ones. Around a
/// whole scene, such as a scan that has been turned, it takes the scene's own tone.
Colours coloursOf(const PictureView& picture, const Box& part);

/// A square picture as a row: side² greys, or 3·side² numbers of red, green and blue. No size is
/// both, so a neuron's input size says which pictures it takes.
struct Square {
  size_t side;
  size_t channels;

  static std::optional<Square> of(size_t inputSize);
  size_t size() const { return side * side * channels; }
};

/// The picture stretched to the square of this size, from 0 for black to 1 for white.
std::vector<float> rowFromImage(const PictureView& picture, size_t inputSize);

}  // namespace atlas
