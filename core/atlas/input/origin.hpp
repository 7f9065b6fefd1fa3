#pragma once

#include <cstdint>

namespace atlas {

/// What the rows that a neuron was made for were like, so that a program can tell when later
/// ones are in other units. The neuron itself never looks at it.
struct Origin {
  /// Pixels run from 0 to 1. Digits are pixels from `digitFromImage`.
  enum class Kind : uint8_t { unknown, pixels, digits, features };

  Kind kind = Kind::unknown;
  float largest = 0;  ///< Of features: the size of the largest number.

  /// Always true, since neurons that differ only in this can be merged.
  bool operator==(const Origin& /*other*/) const { return true; }
};

}  // namespace atlas
