#include "atlas/pictures/picture.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

constexpr size_t kLongestWorkingSide = 512;
constexpr std::array<float, 3> kLuma{0.299F, 0.587F, 0.114F};

/// Fills the planes with block means of colour times alpha, and returns those of alpha.
Matrix shrinkInto(Colours& colours, const PictureView& picture, const Box& part) {
  const size_t block = colours.shrink;
  Matrix alpha((part.height() + block - 1) / block, (part.width() + block - 1) / block);
  colours.planes.fill(alpha);
  for (size_t row = 0; row < alpha.rows(); ++row) {
    const size_t top = part.top + row * block;
    const size_t height = std::min(block, part.bottom - top);
    for (size_t col = 0; col < alpha.cols(); ++col) {
      const size_t left = part.left + col * block;
      const size_t width = std::min(block, part.right - left);
      std::array<uint64_t, 4> sums{};
      for (size_t y = top; y < top + height; ++y) {
        const uint8_t* pixel = &picture.rgba[4 * (y * picture.width + left)];
        for (size_t x = 0; x < width; ++x, pixel += 4) {
          for (size_t c = 0; c < 3; ++c) sums[c] += uint64_t{pixel[c]} * pixel[3];
          sums[3] += pixel[3];
        }
      }
      const float full = 255 * static_cast<float>(width * height);
      for (size_t c = 0; c < 3; ++c) {
        colours.planes[c][row][col] = static_cast<float>(sums[c]) / (255 * full);
      }
      alpha[row][col] = static_cast<float>(sums[3]) / full;
    }
  }
  return alpha;
}

float backdropFor(const Colours& colours, ConstView alpha) {
  const std::vector<float> cover = valuesOf(alpha);
  const std::vector<float> tones = valuesOf(colours.grey());
  std::vector<float> solid;
  double seen = 0;
  double light = 0;
  for (size_t i = 0; i < cover.size(); ++i) {
    seen += cover[i];
    light += tones[i];
    if (cover[i] == 1) solid.push_back(tones[i]);
  }
  if (solid.size() == cover.size()) return 0;
  if (3 * solid.size() > cover.size()) {
    const auto [darkest, lightest] = std::ranges::minmax(solid);
    if (lightest - darkest > 0.2F) return quantile(solid, 0.5);
  }
  return 2 * light > seen ? 0 : 1;
}

}  // namespace

Matrix Colours::grey() const {
  Matrix mixed(planes[0].rows(), planes[0].cols());
  for (size_t y = 0; y < mixed.rows(); ++y) {
    for (size_t x = 0; x < mixed.cols(); ++x) {
      // From green, so that a grey pixel keeps its value to the bit.
      const float green = planes[1][y][x];
      mixed[y][x] =
          green + kLuma[0] * (planes[0][y][x] - green) + kLuma[2] * (planes[2][y][x] - green);
    }
  }
  return mixed;
}

void checkPictureSize(uint64_t width, uint64_t height) {
  if (width == 0 || height == 0) fail("the picture is empty: ", width, "×", height, " pixels");
  if (width > kMostPixels / height) {
    fail("the picture has ", width, "×", height, " pixels, more than the limit of ",
         kMostPixels / 1'000'000, " million");
  }
}

void checkPicture(const PictureView& picture) {
  checkPictureSize(picture.width, picture.height);
  if (picture.rgba.size() != 4 * picture.width * picture.height) {
    fail("a picture of ", picture.width, "×", picture.height, " pixels needs ",
         4 * picture.width * picture.height, " bytes of RGBA, not ", picture.rgba.size());
  }
}

Colours coloursOf(const PictureView& picture, const Box& part) {
  Colours colours{{}, (part.side() + kLongestWorkingSide - 1) / kLongestWorkingSide};
  Matrix clear = shrinkInto(colours, picture, part);
  const float backdrop = backdropFor(colours, clear);
  changeEach(clear, [](float alpha) { return 1 - alpha; });
  for (size_t c = 0; c < 3; ++c) {
    for (size_t y = 0; y < clear.rows(); ++y) addScaled(colours.planes[c][y], backdrop, clear[y]);
  }
  return colours;
}

std::optional<Square> Square::of(size_t inputSize) {
  for (const size_t channels : {1, 3}) {
    const size_t pixels = inputSize / channels;
    const Square square{static_cast<size_t>(std::sqrt(pixels)), channels};
    if (pixels > 0 && square.size() == inputSize) return square;
  }
  return std::nullopt;
}

std::vector<float> rowFromImage(const PictureView& picture, size_t inputSize) {
  checkPicture(picture);
  const std::optional<Square> square = Square::of(inputSize);
  if (!square) fail("a row of ", inputSize, " numbers is no square picture, grey or in colour");
  const size_t side = square->side;
  const Colours colours = coloursOf(picture, {0, 0, picture.width, picture.height});
  if (square->channels == 1) return valuesOf(resampled(colours.grey(), side, side));
  std::vector<float> row(3 * side * side);
  for (size_t c = 0; c < 3; ++c) {
    const std::vector<float> plane = valuesOf(resampled(colours.planes[c], side, side));
    for (size_t i = 0; i < plane.size(); ++i) row[3 * i + c] = plane[i];
  }
  return row;
}

}  // namespace atlas
