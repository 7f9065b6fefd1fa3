#pragma once

#include <functional>

#include "atlas/pictures/picture.hpp"

namespace atlas {

/// Ink above this is part of a stroke.
constexpr float kStrokeInk = 0.3F;

/// The share of the picture, at each side, in which the edge of a form's box is expected.
constexpr double kMarginShare = 0.15;

/// Rubs out scraps of a box: blots that lie wholly in the margin, and touch the picture's edge or
/// turn a corner. Only beside a blot that is tall enough for a digit and clear of the edge.
void dropScraps(View ink);

/// Rubs out the blots whose every pixel is `within(x, y)`, and says whether any other is left.
bool dropBlotsWithin(View ink, const std::function<bool(size_t, size_t)>& within);

/// Rubs out all ink but the heaviest blot and the blots that belong with it, such as the bar of
/// a 5, and returns the box around what is left. There must be some ink.
Box keepMainBlots(View ink);

/// Rubs out all ink but the blot with the largest box, and returns that. There must be some ink.
Box keepLargestBlot(View ink);

/// Twice the area of the ink over the length of its outline.
double penWidth(ConstView ink);

}  // namespace atlas
