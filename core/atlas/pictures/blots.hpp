#pragma once

#include "atlas/pictures/picture.hpp"

namespace atlas {

/// Ink above this is part of a stroke.
constexpr float kStrokeInk = 0.3F;

/// Rubs out all ink but the heaviest blot and the blots that belong with it, such as the bar of
/// a 5, and returns the box around what is left. There must be some ink.
Box keepMainBlots(View ink);

}  // namespace atlas
