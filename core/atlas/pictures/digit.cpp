#include "atlas/pictures/digit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/error.hpp"

namespace atlas {
namespace {

constexpr double kPenWidth = 2.6;
constexpr double kCentre = (kDigitSide - 1) / 2.0;

struct Placement {
  Point middle;  ///< Of the strokes' bounding box.
  double reach;  ///< Half its longer side.
  Point target;  ///< The pixel that `middle` goes to.

  Point operator()(Point point) const {
    if (reach == 0) return target;
    constexpr double kHalf = (kDigitBox - kPenWidth) / 2;
    return {target.x + (point.x - middle.x) / reach * kHalf,
            target.y + (point.y - middle.y) / reach * kHalf};
  }
};

Placement fit(std::span<const Stroke> strokes) {
  constexpr double kFar = std::numeric_limits<double>::infinity();
  Point low{kFar, kFar};
  Point high{-kFar, -kFar};
  for (const Stroke& stroke : strokes) {
    for (const auto [x, y] : stroke) {
      if (!std::isfinite(x) || !std::isfinite(y)) fail("a stroke has a point that is not finite");
      // Halves, whose sums cannot overflow.
      low = {std::min(low.x, x / 2), std::min(low.y, y / 2)};
      high = {std::max(high.x, x / 2), std::max(high.y, y / 2)};
    }
  }
  if (low.x == kFar) fail("the strokes are empty: there is no point to draw");
  return {{low.x + high.x, low.y + high.y},
          std::max(high.x - low.x, high.y - low.y),
          {kCentre, kCentre}};
}

double distanceToSegment(Point p, Point a, Point b) {
  const Point along{b.x - a.x, b.y - a.y};
  const double length = along.x * along.x + along.y * along.y;
  const double reached = (p.x - a.x) * along.x + (p.y - a.y) * along.y;
  const double t = length > 0 ? std::clamp(reached / length, 0.0, 1.0) : 0;
  const Point gap{p.x - a.x - t * along.x, p.y - a.y - t * along.y};
  return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

void drawSegment(Point a, Point b, std::vector<float>& image) {
  // The pen's edge fades over one pixel.
  constexpr double kReach = kPenWidth / 2 + 0.5;
  const auto pixel = [](double at) {
    return static_cast<size_t>(std::clamp(at, 0.0, kDigitSide - 1.0));
  };
  for (size_t y = pixel(std::min(a.y, b.y) - kReach); y <= pixel(std::max(a.y, b.y) + kReach);
       ++y) {
    for (size_t x = pixel(std::min(a.x, b.x) - kReach); x <= pixel(std::max(a.x, b.x) + kReach);
         ++x) {
      const double gap = distanceToSegment({static_cast<double>(x), static_cast<double>(y)}, a, b);
      float& ink = image[y * kDigitSide + x];
      ink = std::max(ink, static_cast<float>(std::min(kReach - gap, 1.0)));
    }
  }
}

std::vector<float> draw(std::span<const Stroke> strokes, const Placement& place) {
  std::vector<float> image(kDigitSide * kDigitSide);
  for (const Stroke& stroke : strokes) {
    for (size_t i = 0; i < stroke.size(); ++i) {
      drawSegment(place(stroke[i == 0 ? 0 : i - 1]), place(stroke[i]), image);
    }
  }
  return image;
}

}  // namespace

Point centreOfMass(ConstView image) {
  Point sum{0, 0};
  double mass = 0;
  for (size_t y = 0; y < image.rows(); ++y) {
    for (size_t x = 0; x < image.cols(); ++x) {
      const double ink = image[y][x];
      sum = {sum.x + ink * static_cast<double>(x), sum.y + ink * static_cast<double>(y)};
      mass += ink;
    }
  }
  return {sum.x / mass, sum.y / mass};
}

std::vector<float> digitFromStrokes(std::span<const Stroke> strokes) {
  Placement place = fit(strokes);
  const Point mass = centreOfMass({draw(strokes, place).data(), kDigitSide, kDigitSide});
  place.target = {kCentre + kDigitMassAt - mass.x, kCentre + kDigitMassAt - mass.y};
  return draw(strokes, place);
}

}  // namespace atlas
