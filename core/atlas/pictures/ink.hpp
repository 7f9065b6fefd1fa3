#pragma once

#include <optional>

#include "atlas/pictures/picture.hpp"

namespace atlas {

/// How far each pixel stands out from the ground, whatever the colours of ink and ground. Uneven
/// light is taken out.
Matrix marksOf(const Colours& colours);

/// How much ink each pixel has, from 0 to 1. Noise and the faint ruling of the paper are taken
/// out. Nothing for a blank picture.
std::optional<Matrix> inkOf(ConstView marks);

}  // namespace atlas
