#pragma once

#include <algorithm>
#include <vector>

#include "atlas/models/table/kept_rows.hpp"

namespace atlas {

/// A row's fold comes from its hash, so its copies in other classes are held out with it.
constexpr size_t kTableFolds = 8;

/// The rows that a table's terms are derived from, pooled over the pages. Each class's rows are
/// together, and the order of the classes does not depend on their labels.
struct TrainingRows {
  /// `totals` has, for each label, the weight of all its rows, kept or not.
  static TrainingRows of(const KeptRows& kept, std::span<const double> totals);

  size_t size() const { return labels.size(); }
  size_t foldOf(size_t row) const { return hashes[row] % kTableFolds; }
  /// About `most` rows, by lot.
  Rows sample(size_t most) const;
  TrainingRows select(const Rows& rows) const;
  /// For each label, where its rows begin and end. A class may have none.
  std::vector<std::pair<size_t, size_t>> ranges() const;
  /// For each label.
  std::vector<double> classWeights() const;

  Matrix columns;  ///< A row for each column.
  std::vector<Label> labels{};
  std::vector<float> weights{};  ///< In units of `usualWeight`.
  std::vector<uint64_t> hashes{};
  std::vector<uint64_t> times{};
  size_t classes = 0;
  float usualWeight = 1;  ///< Nearly every row weighs at least this.
  float leastFullWeight = 0;
};

/// The value that this share of the others lie below. There must be one.
template <typename T>
T valueAtShare(std::vector<T> values, double share) {
  const auto rank = static_cast<ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, values.begin() + rank);
  return values[rank];
}

}  // namespace atlas
