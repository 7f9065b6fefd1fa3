#include "atlas/input/deskew.hpp"

#include <algorithm>
#include <cmath>

namespace atlas {
namespace {

// A flat stroke has next to no height, and so any slant at all.
constexpr double kMostShear = 1;

struct Moments {
  double mass = 0;
  double x = 0;
  double y = 0;
  double xy = 0;
  double yy = 0;
};

Moments momentsOf(ConstView image) {
  Moments sums;
  for (size_t row = 0; row < image.rows(); ++row) {
    const auto y = static_cast<double>(row);
    double mass = 0;
    double x = 0;
    for (size_t col = 0; col < image.cols(); ++col) {
      const double ink = std::max(image[row][col], 0.0F);
      mass += ink;
      x += ink * static_cast<double>(col);
    }
    sums = {sums.mass + mass, sums.x + x, sums.y + mass * y, sums.xy + x * y,
            sums.yy + mass * y * y};
  }
  if (sums.mass == 0) return sums;
  const double x = sums.x / sums.mass;
  const double y = sums.y / sums.mass;
  return {sums.mass, x, y, sums.xy / sums.mass - x * y, sums.yy / sums.mass - y * y};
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

void deskew(ConstRow image, size_t side, Row out) {
  const ConstView from(image.data(), side, side);
  const View to(out.data(), side, side);
  const Moments ink = momentsOf(from);
  if (ink.mass == 0) return copy(from, to);
  const double shear = ink.yy > 1e-6 ? std::clamp(ink.xy / ink.yy, -kMostShear, kMostShear) : 0;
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
