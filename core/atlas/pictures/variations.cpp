#include "atlas/pictures/variations.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"

namespace atlas {
namespace {

// Both in sides of the image. A digit reaches 10 pixels of 28 from the centre, and each term of
// the polynomial moves its edge by up to 1.8.
constexpr double kInkReach = 10.0 / 28;
constexpr double kMostBend = 1.8 / 28;

using BendTerms = std::array<double, 5>;

/// The squares have their mean taken off, so that the ink stays centred.
BendTerms bendTermsAt(double u, double v) { return {u, v, u * v, u * u - 0.4, v * v - 0.4}; }

/// Bilinear, and blank outside the image.
float inkBetweenPixels(ConstView image, double x, double y) {
  const auto side = static_cast<double>(image.rows());
  double ink = 0;
  for (const double top : {std::floor(y), std::floor(y) + 1}) {
    for (const double left : {std::floor(x), std::floor(x) + 1}) {
      if (top < 0 || left < 0 || top >= side || left >= side) continue;
      ink += (1 - std::abs(y - top)) * (1 - std::abs(x - left)) *
             image[static_cast<size_t>(top)][static_cast<size_t>(left)];
    }
  }
  return static_cast<float>(ink);
}

void bendAtRandom(ConstView from, Random& random, View to) {
  const auto side = static_cast<double>(from.rows());
  std::array<BendTerms, 2> weights{};
  for (BendTerms& axis : weights) {
    for (double& weight : axis) weight = side * random.uniform(-kMostBend, kMostBend);
  }
  const auto centred = [side](double at) { return (at - (side - 1) / 2) / (side * kInkReach); };
  for (size_t row = 0; row < to.rows(); ++row) {
    for (size_t col = 0; col < to.cols(); ++col) {
      const auto x = static_cast<double>(col);
      const auto y = static_cast<double>(row);
      const BendTerms terms = bendTermsAt(centred(x), centred(y));
      const auto moved = [&terms](double at, const BendTerms& axis) {
        return std::inner_product(terms.begin(), terms.end(), axis.begin(), at);
      };
      to[row][col] = inkBetweenPixels(from, moved(x, weights[0]), moved(y, weights[1]));
    }
  }
}

}  // namespace

Matrix variations(ConstRow image, size_t count, uint64_t seed) {
  const auto side = static_cast<size_t>(std::sqrt(image.size()));
  if (side == 0 || side * side != image.size()) {
    fail("variations need one square image, but got ", image.size(), " numbers");
  }
  if (!allWithin(image, kLargestInput)) fail("the image must hold finite numbers");
  Random random(seed);
  Matrix out(count, image.size());
  for (size_t i = 0; i < count; ++i) {
    bendAtRandom(ConstView(image.data(), side, side), random, View(out[i].data(), side, side));
  }
  return out;
}

}  // namespace atlas
