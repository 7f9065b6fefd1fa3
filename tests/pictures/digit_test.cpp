#include "atlas/pictures/digit.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace atlas {
namespace {

std::vector<Stroke> sevenAt(double zoom, double shift) {
  Stroke stroke{{0, 0}, {60, 0}, {25, 90}};
  for (Point& point : stroke) point = {zoom * point.x + shift, zoom * point.y - shift};
  return {stroke};
}

/// The distance between two digits, over the length of the first.
double digitGap(const std::vector<float>& one, const std::vector<float>& other) {
  double gap = 0;
  double length = 0;
  for (size_t i = 0; i < one.size(); ++i) {
    gap += std::pow(one[i] - other.at(i), 2);
    length += std::pow(one[i], 2);
  }
  return std::sqrt(gap / length);
}

void expectFramedAsMnist(const std::vector<float>& digit) {
  ASSERT_EQ(digit.size(), 784);
  const ConstView image(digit.data(), kDigitSide, kDigitSide);
  const Point mass = centreOfMass(image);
  EXPECT_NEAR(mass.x, 14, 0.1);
  EXPECT_NEAR(mass.y, 14, 0.1);
  EXPECT_EQ(std::ranges::minmax(digit).min, 0);
  EXPECT_EQ(std::ranges::minmax(digit).max, 1);
  double inkedLines = 0;
  for (size_t y = 0; y < kDigitSide; ++y) inkedLines += std::ranges::max(image[y]) > 0.4F ? 1 : 0;
  EXPECT_NEAR(inkedLines, 20, 1);
}

/// A 7 in a picture of 100×100 pixels times `zoom`.
std::vector<float> digitOfSeven(size_t zoom, std::array<uint8_t, 4> ink,
                                std::array<uint8_t, 4> ground) {
  const size_t side = 100 * zoom;
  std::vector<uint8_t> rgba;
  for (size_t row = 0; row < side; ++row) {
    for (size_t col = 0; col < side; ++col) {
      const double x = static_cast<double>(col) / static_cast<double>(zoom);
      const double y = static_cast<double>(row) / static_cast<double>(zoom);
      const bool inked =
          y >= 20 && y < 80 && (y < 28 ? x >= 30 && x < 72 : std::abs(x + y / 2 - 81) < 4);
      rgba.insert(rgba.end(), (inked ? ink : ground).begin(), (inked ? ink : ground).end());
    }
  }
  return digitFromImage({rgba, side, side});
}

TEST(DigitFromStrokes, IsFramedAsMnistWhateverTheUnitAndPlace) {
  const std::vector<float> digit = digitFromStrokes(sevenAt(1, 0));
  expectFramedAsMnist(digit);
  EXPECT_LT(digitGap(digit, digitFromStrokes(sevenAt(1e-9, 0))), 1e-5);
  EXPECT_LT(digitGap(digit, digitFromStrokes(sevenAt(1e306, 0))), 1e-5);
  EXPECT_LT(digitGap(digit, digitFromStrokes(sevenAt(3, 1e6))), 1e-5);
}

TEST(DigitFromStrokes, KeepsYPointingDown) {
  const std::vector<float> digit = digitFromStrokes(sevenAt(1, 0));
  const Point upper = centreOfMass({digit.data(), 14, kDigitSide});
  EXPECT_LT(upper.y, 10) << "the bar is at the top";
  EXPECT_GT(*std::max_element(&digit[25 * kDigitSide], &digit[26 * kDigitSide]), 0) << "the tail";
}

TEST(DigitFromStrokes, DrawsOnePointAsADot) {
  const std::vector<float> dot = digitFromStrokes(std::vector<Stroke>{{{5, 5}}});
  EXPECT_EQ(dot[14 * kDigitSide + 14], 1);
  EXPECT_EQ(dot[14 * kDigitSide + 17], 0);
}

TEST(DigitFromStrokes, RefusesNoPointAndPointsThatAreNotFinite) {
  EXPECT_THROW(digitFromStrokes(std::vector<Stroke>(2)), Error);
  EXPECT_THROW(digitFromStrokes(sevenAt(NAN, 0)), Error);
  EXPECT_THROW(digitFromStrokes(sevenAt(1, INFINITY)), Error);
}

TEST(DigitFromImage, IsFramedAsMnistWhateverTheColoursAndSize) {
  const std::vector<float> digit = digitOfSeven(1, {0, 0, 0, 255}, {255, 255, 255, 255});
  expectFramedAsMnist(digit);
  EXPECT_LT(digitGap(digit, digitOfSeven(1, {255, 255, 255, 255}, {0, 0, 0, 255})), 0.01);
  EXPECT_LT(digitGap(digit, digitOfSeven(1, {0, 0, 0, 255}, {0, 0, 0, 0})), 0.01);
  EXPECT_LT(digitGap(digit, digitOfSeven(1, {255, 255, 255, 255}, {255, 255, 255, 0})), 0.01);
  EXPECT_LT(digitGap(digit, digitOfSeven(3, {20, 40, 160, 255}, {240, 230, 200, 255})), 0.15);
}

TEST(DigitFromImage, RefusesABlankPictureAndTooFewBytes) {
  EXPECT_THROW(digitOfSeven(1, {90, 90, 90, 255}, {90, 90, 90, 255}), BlankPicture);
  EXPECT_THROW(digitFromImage({std::vector<uint8_t>(15), 2, 2}), Error);
}

}  // namespace
}  // namespace atlas
