// From a picture to a digit: find the ink, give it the usual pen, and frame it as MNIST does.
#include <algorithm>
#include <cmath>

#include "atlas/pictures/blots.hpp"
#include "atlas/pictures/digit.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/pictures/ink.hpp"

namespace atlas {
namespace {

// The pen is changed at this size, where a pixel more or less does not matter.
constexpr size_t kFineSide = 120;
// Pens from the first to the second share of a digit's size are left as they are.
constexpr double kThinnestPen = 0.11;
constexpr double kThickestPen = 0.17;

struct Found {
  Matrix ink;
  Box box;
  size_t shrink;
};

std::optional<Found> findInk(const PictureView& picture, const Box& part) {
  const Colours colours = coloursOf(picture, part);
  std::optional<Matrix> ink = inkOf(colours);
  if (!ink) return std::nullopt;
  const Box box = keepMainBlots(*ink);
  return Found{std::move(*ink), box, colours.shrink};
}

/// The part of the picture around what was found in all of it.
Box surroundings(const Found& found, const PictureView& picture) {
  const size_t margin = found.box.side() + 8;
  const auto before = [&](size_t at) { return (at - std::min(at, margin)) * found.shrink; };
  const auto after = [&](size_t at, size_t end) {
    return std::min((at + margin) * found.shrink, end);
  };
  return {before(found.box.left), before(found.box.top), after(found.box.right, picture.width),
          after(found.box.bottom, picture.height)};
}

Region squareAround(const Box& box, double side) {
  return {(static_cast<double>(box.left + box.right) - side) / 2,
          (static_cast<double>(box.top + box.bottom) - side) / 2, side, side};
}

/// Twice the area over the outline's length.
double penWidth(ConstView ink) {
  double area = 0;
  double outline = 0;
  for (size_t y = 1; y < ink.rows(); ++y) {
    for (size_t x = 1; x < ink.cols(); ++x) {
      area += ink[y][x];
      outline += std::hypot(ink[y][x] - ink[y - 1][x], ink[y][x] - ink[y][x - 1]);
    }
  }
  return 2 * area / outline;
}

/// Thickens or thins the strokes of a digit `side` pixels large, if they are unusual.
void changePen(Matrix& ink, double side) {
  const double width = penWidth(ink);
  const auto widthAt = [&](double share) { return (side - width) * share / (1 - share); };
  if (width < kThinnestPen * side) {
    const auto reach = static_cast<float>(widthAt(kThinnestPen + 0.015) - width) / 2;
    ink = distancesTo(ink, kStrokeInk, true);
    changeEach(ink, [=](float gap) { return std::clamp(reach + 1 - gap, 0.0F, 1.0F); });
  } else if (width > kThickestPen * side) {
    // By a third at most, or the thinner parts of an uneven stroke would go.
    const auto cut = static_cast<float>(std::min(width - widthAt(kThickestPen), width / 3)) / 2;
    Matrix thinned = distancesTo(ink, 0.5F, false);
    changeEach(thinned, [=](float depth) { return std::clamp(depth - cut, 0.0F, 1.0F); });
    if (std::ranges::max(valuesOf(thinned)) == 1) ink = std::move(thinned);
  }
}

Box boxOfStrokes(ConstView ink) {
  const float level = std::ranges::max(valuesOf(ink)) * kStrokeInk;
  Box box{ink.cols(), ink.rows(), 0, 0};
  for (size_t y = 0; y < ink.rows(); ++y) {
    for (size_t x = 0; x < ink.cols(); ++x) {
      if (ink[y][x] < level) continue;
      box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
    }
  }
  return box;
}

std::vector<float> framed(ConstView ink) {
  const Box box = boxOfStrokes(ink);
  const double pixel = static_cast<double>(box.side()) / kDigitBox;
  const Point mass = centreOfMass(ink);
  const double before = (kDigitMassAt + 0.5) * pixel - 0.5;
  const Region frame{mass.x - before, mass.y - before, kDigitSide * pixel, kDigitSide * pixel};
  Matrix digit = resampled(ink, frame, kDigitSide, kDigitSide);
  const float peak = std::max(std::ranges::max(valuesOf(digit)), 1e-6F);
  changeEach(digit, [peak](float value) { return value / peak; });
  return valuesOf(digit);
}

}  // namespace

std::vector<float> digitFromImage(const PictureView& picture) {
  checkPicture(picture);
  std::optional<Found> found = findInk(picture, {0, 0, picture.width, picture.height});
  if (!found) throw BlankPicture();
  if (found->shrink > 1 && found->box.side() < kFineSide / 2) {
    // A small digit in a large picture lost its detail in shrinking.
    std::optional<Found> closer = findInk(picture, surroundings(*found, picture));
    if (closer) found = std::move(closer);
  }

  // A large digit keeps its pixels, so that a hairline does not fade. Around it is room to grow.
  const size_t side = std::max(found->box.side(), kFineSide);
  const size_t room = side + 2 * (side / 8);
  const double zoom = static_cast<double>(side) / static_cast<double>(found->box.side());
  Matrix ink =
      resampled(found->ink, squareAround(found->box, static_cast<double>(room) / zoom), room, room);
  changePen(ink, static_cast<double>(side));
  return framed(ink);
}

}  // namespace atlas
