// Lists of row numbers.
#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace atlas {

using Rows = std::vector<size_t>;

inline Rows rowsBetween(size_t first, size_t end) {
  Rows rows(end - first);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

/// At most `most` of the numbers below `count`, evenly spread.
inline Rows evenlySpread(size_t count, size_t most) {
  Rows rows(count < most ? count : most);
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = i * count / rows.size();
  return rows;
}

template <typename Predicate>
Rows rowsWhere(size_t count, const Predicate& wanted) {
  Rows rows;
  for (size_t row = 0; row < count; ++row) {
    if (wanted(row)) rows.push_back(row);
  }
  return rows;
}

/// The items at `rows`. An empty `items`, which stands for "not known", gives an empty result.
template <typename Items>
auto pick(const Items& items, std::span<const size_t> rows) {
  std::vector<typename Items::value_type> picked;
  if (items.empty()) return picked;
  picked.reserve(rows.size());
  for (const size_t row : rows) picked.push_back(items[row]);
  return picked;
}

}  // namespace atlas
