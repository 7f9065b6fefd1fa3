// A table's stored rows, pooled over the pages.
#pragma once

#include <algorithm>
#include <vector>

#include "atlas/models/table/table_entry.hpp"

namespace atlas {

/// What one page would hold that had learned everything.
struct TableRows {
  explicit TableRows(const TablePages& table);

  size_t classes() const { return samples.size(); }

  std::vector<RowSample> samples;  ///< By label.
  std::vector<uint32_t> pages;     ///< For each label, the newest page that has it.
  /// All rows, class by class. Their weights are capped, and have a mean of 1 in each class.
  Batch all;
  std::vector<uint64_t> hashes;
  /// Each label's share of all that was learned, under the same cap.
  std::vector<double> shares;
  /// What one sighting of a row weighs.
  double usualWeight = 1;
  /// A row whose hash is above this may have been let go by some class.
  uint64_t lastSureHash = UINT64_MAX;
};

/// There must be a value.
template <typename T>
T lowerMedian(std::vector<T> values) {
  const auto middle = values.begin() + static_cast<ptrdiff_t>((values.size() - 1) / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace atlas
