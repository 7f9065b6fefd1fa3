// Tells a form's boxes and underlines from the straight strokes of a digit.
//
// A line is a suspect if it reaches the picture's edge, or is about as long as all the ink. What
// is left without the suspects is the core of the digit. The core then takes back each suspect that
// is joined to it as a stroke would be, such as the bar of a 7. The others are rubbed out.
#pragma once

#include <optional>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// `allInk`, which is `inkOf` the marks, without the lines that are not the digit's. Nothing if no
/// digit is left.
std::optional<Matrix> inkWithoutLines(Matrix marks, Matrix allInk);

}  // namespace atlas
