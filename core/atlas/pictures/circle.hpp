// Tells a circle that was drawn round a digit from a 0.
#pragma once

#include <optional>

#include "atlas/pictures/picture.hpp"

namespace atlas {

/// If the largest blot of the ink is a thin, round line with a digit in its middle: that digit's
/// ink alone. `marks` are those that the ink was made from.
std::optional<Matrix> inkInsideCircle(ConstView marks, Matrix ink);

}  // namespace atlas
