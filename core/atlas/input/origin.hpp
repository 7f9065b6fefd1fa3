#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "atlas/error.hpp"

namespace atlas {

/// What the rows that a neuron was made for were like, so that a program can tell when later
/// ones are in other units, and prepare pictures alike.
struct Origin {
  /// Pixels run from 0 to 1. Digits are pixels from `digitFromImage`.
  enum class Kind : uint8_t { unknown, pixels, digits, numbers };

  Kind kind = Kind::unknown;
  float largest = 0;  ///< Of a sample of numbers: the size of the largest.

  /// The same in either order. Throws if no one way of reading files would serve both.
  Origin mergedWith(const Origin& other) const {
    constexpr std::array kRows{"", "plain pixels", "pictures prepared as digits", "other numbers"};
    const auto [first, last] = std::minmax(kind, other.kind);
    if (first != Kind::unknown && first != last) {
      fail("cannot merge a neuron that learned ", kRows[static_cast<size_t>(first)],
           " with one that learned ", kRows[static_cast<size_t>(last)]);
    }
    return {last, std::max(largest, other.largest)};
  }

  bool operator==(const Origin&) const = default;
};

}  // namespace atlas
