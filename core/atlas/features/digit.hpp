#pragma once

#include <span>
#include <vector>

namespace atlas {

constexpr size_t kDigitSide = 28;

/// In any unit, with y pointing down.
struct Point {
  double x;
  double y;
};

using Stroke = std::vector<Point>;

/// Draws strokes as MNIST's digits were prepared: fitted into 20×20 pixels, with a pen of fixed
/// width, and centred by mass in 28×28. Throws if there is no point, or one that is not finite.
std::vector<float> digitFromStrokes(std::span<const Stroke> strokes);

}  // namespace atlas
