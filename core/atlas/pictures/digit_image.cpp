// From a picture to a digit: find the ink, give it the usual pen, and frame it as MNIST does.
#include <algorithm>
#include <cmath>

#include "atlas/pictures/blots.hpp"
#include "atlas/pictures/circle.hpp"
#include "atlas/pictures/digit.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/pictures/foreign_lines.hpp"
#include "atlas/pictures/ink.hpp"
#include "atlas/pictures/sheet.hpp"

namespace atlas {
namespace {

// The pen is changed at this size, where a pixel more or less does not matter.
constexpr size_t kFineSide = 120;
// Pens from the first to the second share of a digit's size are left as they are.
constexpr double kThinnestPen = 0.11;
constexpr double kThickestPen = 0.17;
constexpr double kThinnedPen = 0.15;
// Ink that is smaller than this share of a sheet is dirt on it.
constexpr double kLeastOfSheet = 0.06;
// The share of a sheet, at its outline, that the digit keeps clear of.
constexpr double kSheetMargin = 0.03;
// Ruling crosses less of a sheet's outline than this.
constexpr double kMostMarkedOutline = 0.12;

struct Found {
  Matrix ink;
  Box box;
  size_t shrink;
  Box cut;  ///< The part of the shrunk picture that `ink` covers.
};

std::optional<Found> inkIn(const Matrix& marks, size_t shrink, const Box& cut) {
  std::optional<Matrix> ink = inkOf(marks);
  if (!ink) return std::nullopt;
  // The sides of a circle can pass for lines, and lines can hide a circle: so it is sought twice.
  std::optional<Matrix> circled = inkInsideCircle(marks, *ink);
  if (!circled) {
    ink = inkWithoutLines(marks, std::move(*ink));
    if (!ink) return std::nullopt;
    circled = inkInsideCircle(marks, *ink);
  }
  if (circled) ink = std::move(circled);
  const Box box = keepMainBlots(*ink);
  return Found{std::move(*ink), box, shrink, cut};
}

/// The ground between the strokes of a thick digit looks like a sheet, but has ink on its outline.
bool hasClearOutline(ConstView marks, const Sheet& sheet) {
  const float strong = std::ranges::max(valuesOf(marks)) / 2;
  double outline = 0;
  double marked = 0;
  for (size_t y = 0; y < marks.rows(); ++y) {
    for (size_t x = 0; x < marks.cols(); ++x) {
      if (sheet.depth[y][x] != 1) continue;
      outline += 1;
      marked += marks[y][x] > strong ? 1 : 0;
    }
  }
  return marked < kMostMarkedOutline * outline;
}

/// What only looks like a sheet fails this: the lit side of a shadow that falls across the digit,
/// whose ink runs off it, and the stroke of a bold 0, whose hole is one solid blot.
bool liesOn(const Found& found, const Sheet& sheet) {
  const Box& box = found.box;
  if (box.left == 0 || box.top == 0 || box.right == found.ink.cols() ||
      box.bottom == found.ink.rows()) {
    return false;
  }
  const double margin = std::max(3.0, kSheetMargin * static_cast<double>(sheet.box.side()));
  double mass = 0;
  for (size_t y = box.top; y < box.bottom; ++y) {
    for (size_t x = box.left; x < box.right; ++x) {
      if (found.ink[y][x] > kStrokeInk && sheet.depth[y][x] < margin) return false;
      mass += found.ink[y][x];
    }
  }
  const bool solid = mass > 0.6 * static_cast<double>(box.width() * box.height()) &&
                     mass > 0.03 * static_cast<double>(found.ink.size());
  return !solid &&
         static_cast<double>(box.side()) > kLeastOfSheet * static_cast<double>(sheet.box.side());
}

std::optional<Found> findInk(const PictureView& picture, const Box& part) {
  const Colours colours = coloursOf(picture, part);
  for (const Sheet& sheet : sheetsIn(colours)) {
    const Matrix marks = marksOf(cutOut(colours, sheet));
    if (!hasClearOutline(marks, sheet)) continue;
    std::optional<Found> found = inkIn(marks, colours.shrink, sheet.box);
    if (found && liesOn(*found, sheet)) return found;
  }
  const Box whole{0, 0, colours.planes[0].cols(), colours.planes[0].rows()};
  return inkIn(marksOf(colours), colours.shrink, whole);
}

/// The part of the picture around what was found in all of it.
Box surroundings(const Found& found, const PictureView& picture) {
  const auto& [ink, box, shrink, cut] = found;
  const size_t margin = box.side() + 8;
  const auto before = [margin](size_t at) { return at - std::min(at, margin); };
  return {(cut.left + before(box.left)) * shrink, (cut.top + before(box.top)) * shrink,
          std::min(std::min(cut.left + box.right + margin, cut.right) * shrink, picture.width),
          std::min(std::min(cut.top + box.bottom + margin, cut.bottom) * shrink, picture.height)};
}

Region squareAround(const Box& box, double side) {
  return {(static_cast<double>(box.left + box.right) - side) / 2,
          (static_cast<double>(box.top + box.bottom) - side) / 2, side, side};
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
    // By less than half, or the thinner parts of an uneven stroke would go.
    const auto cut = static_cast<float>(std::min(width - widthAt(kThinnedPen), 0.45 * width)) / 2;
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
