#pragma once

#include "atlas/readers/decode.hpp"

namespace atlas {

/// Converts the colours from an ICC profile for RGB or greys, as a viewer does. A profile that is
/// missing, damaged or for other colours changes nothing.
void convertToSrgb(Picture& picture, std::span<const uint8_t> profile);
/// The same for four inks as Adobe stores them, with 255 for none. Without a profile, they are
/// simply mixed.
void convertInksToSrgb(Picture& picture, std::span<const uint8_t> profile);

}  // namespace atlas
