#pragma once

#include <cstddef>
#include <cstdint>

namespace atlas {

/// Where landmarks live.
enum class LandmarkSpace : uint8_t {
  code,   ///< In the random code, as means of k-means.
  chart,  ///< In the coordinates of their class's chart, as means of k-means.
  input,  ///< Among the encoded rows: the model for embeddings.
  table,  ///< Among a table's own rows: the model for tables.
};

/// The sizes of a `ChartEntry`.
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
