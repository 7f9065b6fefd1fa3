#pragma once

#include <span>
#include <vector>

#include "atlas/error.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas {

constexpr size_t kDigitSide = 28;
/// MNIST fits a digit into this many pixels, and puts its centre of mass on that pixel.
constexpr double kDigitBox = 20;
constexpr double kDigitMassAt = 14;

/// In any unit, with y pointing down.
struct Point {
  double x;
  double y;
};

using Stroke = std::vector<Point>;

/// Draws strokes as MNIST's digits were prepared: fitted into 20×20 pixels, with a pen of fixed
/// width, and centred by mass in 28×28. Throws if there is no point, or one that is not finite.
std::vector<float> digitFromStrokes(std::span<const Stroke> strokes);

class BlankPicture : public Error {
 public:
  BlankPicture() : Error("the picture is blank: no ink stands out from its ground") {}
};

/// Prepares a picture of one digit in the same way, whatever its size, colours, pen and light.
/// Throws `BlankPicture` if it shows nothing.
std::vector<float> digitFromImage(const PictureView& picture);

/// In pixels from the top left one.
Point centreOfMass(ConstView ink);

}  // namespace atlas
