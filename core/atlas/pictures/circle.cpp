#include "atlas/pictures/circle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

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
// A digit may touch its circle. The slash of a 0, and ruling, touch it at opposite sides.
constexpr size_t kWidestContact = kSectors / 3;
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

  bool isRound() const { return open_ <= kMostOpenSectors; }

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

/// The shortest run of sectors that holds all in which ink comes within `depth` of the outline.
size_t spanOfContact(ConstView ink, const Outline& outline, double depth) {
  std::array<bool, kSectors> touched{};
  outline.eachStroke(ink, [&](Outline::Place at) {
    if (outline.depthOf(at) < depth) touched[at.sector] = true;
  });
  size_t widestGap = 0;
  for (size_t i = 0, gap = 0; i < 2 * kSectors; ++i) {
    gap = touched[i % kSectors] ? 0 : gap + 1;
    widestGap = std::max(widestGap, gap);
  }
  return kSectors - std::min(widestGap, kSectors);
}

}  // namespace

std::optional<Matrix> inkInsideCircle(ConstView marks, Matrix ink) {
  // One blot, since a digit and the corner of a form can make a round outline together.
  const Box box = keepLargestBlot(ink);
  const auto size = static_cast<double>(box.side());
  if (static_cast<double>(std::min(box.width(), box.height())) < kNarrowestCircle * size) return {};
  const Outline outline(ink, box);
  if (!outline.isRound()) return {};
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
  changeEach(inside, [=](float mark) { return std::clamp(1.25F * mark / full - 0.25F, 0.F, 1.F); });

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
  const bool isDigit = static_cast<double>(digit.height()) > kLowestCircled * size &&
                       middle.radius < 2 * kFurthestFromCentre &&
                       spanOfContact(inside, outline, band + 2) <= kWidestContact;
  return isDigit ? std::optional(std::move(inside)) : std::nullopt;
}

}  // namespace atlas
