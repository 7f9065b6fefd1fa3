#pragma once

#include <cstddef>
#include <cstdint>

namespace atlas {

/// Where landmarks live: in the random code, or in the coordinates of their class's chart.
enum class LandmarkSpace : uint8_t { code, chart };

/// What a page keeps of each class.
struct EntryShape {
  size_t width = 0;  ///< The numbers in an encoded row.
  bool charts = true;
  size_t directions = 0;
  size_t landmarks = 0;
  LandmarkSpace space = LandmarkSpace::code;

  /// What an entry takes when it is full.
  uint64_t floats() const;
};

}  // namespace atlas
