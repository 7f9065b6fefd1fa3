#include "atlas/pictures/circle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "atlas/pictures/blots.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

constexpr size_t kSectors = 48;
// A circle by hand is an oval, may stay open, and strays from its box's ellipse.
constexpr double kNarrowestCircle = 0.6;
constexpr size_t kMostOpenSectors = 9;
constexpr double kLeastRadius = 0.78;
constexpr double kMostRadius = 1.2;
// Shares of the circle's size.
constexpr double kThickestCircle = 0.08;
constexpr double kLowestCircled = 0.28;
constexpr double kFurthestFromCentre = 0.16;
// Ink that meets a circle within this arc meets it at one side.
constexpr size_t kOneSide = kSectors / 3;
// A circle that its digit touches at opposite sides is rounder than a 0, and the digit fills it.
constexpr double kNarrowestTightCircle = 0.75;
constexpr double kLowestInTightCircle = 0.5;
constexpr size_t kMostOpenInTightCircle = 5;
// The slash of a 0 leans further than a 1, in radians. The 0's own ends may be beside it.
constexpr std::array kAnglesOfSlashes{0.6, 0.7, 0.8, 0.9, -0.6, -0.7, -0.8, -0.9};
constexpr float kLeastShareOfSlash = 0.55F;
// Fainter marks than this share of the circle's are the paper's.
constexpr float kFaintestCircled = 0.2F;

/// The outermost ink of a box, in each direction from its centre.
class Outline {
 public:
  /// The radius is 1 on the ellipse that fills the box.
  struct Place {
    size_t sector;
    double radius;
  };

  Outline(ConstView ink, const Box& box) : box_(box) {
    eachStroke(ink, [&](Place at) { radii_[at.sector] = std::max(radii_[at.sector], at.radius); });
    for (double& radius : radii_) {
      if (radius >= kLeastRadius && radius <= kMostRadius) continue;
      radius = 1;
      ++open_;
    }
  }

  size_t openSectors() const { return open_; }

  Place placeOf(double x, double y) const {
    const double across = (2 * x + 1 - static_cast<double>(box_.left + box_.right)) /
                          static_cast<double>(box_.width());
    const double down = (2 * y + 1 - static_cast<double>(box_.top + box_.bottom)) /
                        static_cast<double>(box_.height());
    const double turns = std::atan2(down, across) / (2 * std::numbers::pi) + 0.5;
    return {static_cast<size_t>(turns * kSectors) % kSectors, std::hypot(across, down)};
  }

  /// In pixels from the outline inwards.
  double depthOf(Place at) const { return (radii_[at.sector] - at.radius) * meanRadius(); }

  /// The width of the line along the outline, in pixels.
  double thickness(ConstView ink) const {
    std::vector<float> areas(kSectors);
    eachStroke(ink, [&](Place at) { areas[at.sector] += depthOf(at) < meanRadius() / 3 ? 1 : 0; });
    return quantile(areas, 0.5) * kSectors / (2 * std::numbers::pi * meanRadius());
  }

  template <typename Visit>
  void eachStroke(ConstView ink, const Visit& visit) const {
    for (size_t y = box_.top; y < box_.bottom; ++y) {
      for (size_t x = box_.left; x < box_.right; ++x) {
        if (ink[y][x] > kStrokeInk) visit(placeOf(static_cast<double>(x), static_cast<double>(y)));
      }
    }
  }

 private:
  double meanRadius() const { return static_cast<double>(box_.width() + box_.height()) / 4; }

  Box box_;
  std::array<double, kSectors> radii_{};
  size_t open_ = 0;
};

/// Whether the ink between two depths lies at more than one side of the outline.
bool isAtOppositeSides(ConstView ink, const Outline& outline, double least, double most) {
  std::array<bool, kSectors> inked{};
  for (size_t y = 0; y < ink.rows(); ++y) {
    for (size_t x = 0; x < ink.cols(); ++x) {
      if (ink[y][x] <= kStrokeInk) continue;
      const Outline::Place at = outline.placeOf(static_cast<double>(x), static_cast<double>(y));
      if (outline.depthOf(at) > least && outline.depthOf(at) < most) inked[at.sector] = true;
    }
  }
  size_t widestGap = 0;
  for (size_t i = 0, gap = 0; i < 2 * kSectors; ++i) {
    gap = inked[i % kSectors] ? 0 : gap + 1;
    widestGap = std::max(widestGap, gap);
  }
  return widestGap < kSectors - kOneSide;
}

/// Whether most of the ink is on one straight line of this width, which leans as a slash does.
bool isSlash(ConstView ink, size_t width) {
  const size_t reach = ink.rows() + ink.cols();
  for (const double angle : kAnglesOfSlashes) {
    const double across = std::cos(angle);
    const double down = std::sin(angle);
    std::vector<float> sums(2 * reach + width);
    for (size_t y = 0; y < ink.rows(); ++y) {
      for (size_t x = 0; x < ink.cols(); ++x) {
        const double offset = across * static_cast<double>(x) + down * static_cast<double>(y);
        sums[static_cast<size_t>(offset + static_cast<double>(reach))] += ink[y][x];
      }
    }
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    for (size_t i = width; i < sums.size(); ++i) {
      if (sums[i] - sums[i - width] > kLeastShareOfSlash * sums.back()) return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Matrix> inkInsideCircle(ConstView marks, Matrix ink) {
  // One blot, since a digit and the corner of a form can make a round outline together.
  const Box box = keepLargestBlot(ink);
  const auto size = static_cast<double>(box.side());
  const double narrowness = static_cast<double>(std::min(box.width(), box.height())) / size;
  if (narrowness < kNarrowestCircle) return {};
  const Outline outline(ink, box);
  if (outline.openSectors() > kMostOpenSectors) return {};
  const double thickness = outline.thickness(ink);
  if (thickness > kThickestCircle * size) return {};

  // A line by hand wanders within a sector, and a scanner blurs it.
  const double band = 1.3 * thickness + 0.02 * size + 1;
  Matrix inside(marks.rows(), marks.cols());
  for (size_t y = box.top; y < box.bottom; ++y) {
    for (size_t x = box.left; x < box.right; ++x) {
      const Outline::Place at = outline.placeOf(static_cast<double>(x), static_cast<double>(y));
      if (outline.depthOf(at) > band) inside[y][x] = marks[y][x];
    }
  }
  const auto peakOf = [&](ConstView all) { return std::ranges::max(valuesOf(partOf(all, box))); };
  // A pencilled digit may be too faint for `ink`, which the circle has set the level of.
  const float full = peakOf(blurred(inside, 1));
  if (full < kFaintestCircled * peakOf(blurred(marks, 1))) return {};
  const auto toInk = [=](float mark) { return std::clamp(1.25F * mark / full - 0.25F, 0.F, 1.F); };
  changeEach(inside, toInk);

  // Where the circle's ends overlap, one of them may lie inside the band.
  const auto isScrap = [&](size_t x, size_t y) {
    return outline.depthOf(outline.placeOf(static_cast<double>(x), static_cast<double>(y))) <
           band + 0.08 * size;
  };
  if (!dropBlotsWithin(inside, isScrap)) return {};
  const Box digit = keepMainBlots(inside);
  const Outline::Place middle =
      outline.placeOf(static_cast<double>(digit.left + digit.right - 1) / 2,
                      static_cast<double>(digit.top + digit.bottom - 1) / 2);
  const double height = static_cast<double>(digit.height()) / size;
  if (height <= kLowestCircled || middle.radius >= 2 * kFurthestFromCentre) return {};
  if (!isAtOppositeSides(inside, outline, 0, band + 2)) return inside;

  // The digit touches the circle at opposite sides. So does the slash of a 0, the waist of an 8,
  // and ruling, which goes on beyond it.
  Matrix all(marks);
  changeEach(all, toInk);
  const bool isTight = narrowness >= kNarrowestTightCircle && height > kLowestInTightCircle &&
                       outline.openSectors() <= kMostOpenInTightCircle &&
                       !isSlash(inside, static_cast<size_t>(band)) &&
                       !isAtOppositeSides(all, outline, -2 * band, -band);
  return isTight ? std::optional(std::move(inside)) : std::nullopt;
}

}  // namespace atlas
