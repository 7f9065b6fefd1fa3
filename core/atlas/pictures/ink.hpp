#pragma once

#include <optional>

#include "atlas/pictures/picture.hpp"

namespace atlas {

/// How much ink each pixel has, from 0 to 1, whatever the colours of ink and ground. Uneven
/// light, noise and the ruling of the paper are taken out. Nothing for a blank picture.
std::optional<Matrix> inkOf(const Colours& colours);

}  // namespace atlas
