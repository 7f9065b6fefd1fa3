#include "atlas/input/deskew.hpp"

#include <algorithm>
#include <cmath>

namespace atlas {
namespace {

// A flat stroke has next to no height, and so any slant at all.
constexpr double kMostShear = 1;
// How far a written 1 leans, in widths a height. Picked on validation data.
constexpr double kMostLeanRight = 0.6;
constexpr double kMostLeanLeft = 0.3;
// Upright ink is a bare line if its deviation across is under the first share of that down, and
// none if it is over the second.
constexpr double kWidestLine = 0.27;
constexpr double kNarrowestShape = 0.35;

struct Moments {
  double mass = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;
  double yy = 0;
};

Moments momentsOf(ConstView image) {
  Moments sums;
  for (size_t row = 0; row < image.rows(); ++row) {
    const auto y = static_cast<double>(row);
    double mass = 0;
    double x = 0;
    double xx = 0;
    for (size_t col = 0; col < image.cols(); ++col) {
      const double ink = std::max(image[row][col], 0.0F);
      mass += ink;
      x += ink * static_cast<double>(col);
      xx += ink * static_cast<double>(col * col);
    }
    sums = {sums.mass + mass, sums.x + x,      sums.y + mass * y,
            sums.xx + xx,     sums.xy + x * y, sums.yy + mass * y * y};
  }
  if (sums.mass == 0) return sums;
  const double x = sums.x / sums.mass;
  const double y = sums.y / sums.mass;
  return {sums.mass,
          x,
          y,
          sums.xx / sums.mass - x * x,
          sums.xy / sums.mass - x * y,
          sums.yy / sums.mass - y * y};
}

/// Below 0 for ink that leans to the right, since y points down.
double shearOf(const Moments& ink, Straighten what) {
  if (ink.yy <= 1e-6) return 0;
  const double slant = ink.xy / ink.yy;
  if (what == Straighten::all) return std::clamp(slant, -kMostShear, kMostShear);
  const double width = std::sqrt(std::max(ink.xx / ink.yy - slant * slant, 0.0));
  const double shape =
      std::clamp((width - kWidestLine) / (kNarrowestShape - kWidestLine), 0.0, 1.0);
  return std::lerp(std::clamp(slant, -kMostLeanRight, kMostLeanLeft),
                   std::clamp(slant, -kMostShear, kMostShear), shape);
}

/// to[i] += weight · from[i + shift], where both exist.
void addShifted(Row to, float weight, ConstRow from, double shift) {
  const auto size = static_cast<ptrdiff_t>(to.size());
  const auto by = static_cast<ptrdiff_t>(shift);
  for (ptrdiff_t i = std::max<ptrdiff_t>(0, -by); i < std::min(size, size - by); ++i) {
    to[i] += weight * from[i + by];
  }
}

}  // namespace

void deskew(ConstRow image, size_t side, Straighten what, Row out) {
  const ConstView from(image.data(), side, side);
  const View to(out.data(), side, side);
  const Moments ink = momentsOf(from);
  if (ink.mass == 0) return copy(from, to);
  const double shear = shearOf(ink, what);
  const double centre = static_cast<double>(side - 1) / 2;
  fill(to, 0);
  // Bilinear sampling. Along one row of the output the four weights stay the same.
  for (size_t row = 0; row < side; ++row) {
    const double y = static_cast<double>(row) - centre + ink.y;
    const double shift = ink.x - centre + shear * (y - ink.y);
    for (const double top : {std::floor(y), std::floor(y) + 1}) {
      if (top < 0 || top >= static_cast<double>(side)) continue;
      for (const double left : {std::floor(shift), std::floor(shift) + 1}) {
        const double weight = (1 - std::abs(y - top)) * (1 - std::abs(shift - left));
        addShifted(to[row], static_cast<float>(weight), from[static_cast<size_t>(top)], left);
      }
    }
  }
}

}  // namespace atlas
