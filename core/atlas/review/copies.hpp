// Rows that are the same, or so nearly that one gives the other away.
#pragma once

#include <cstdint>

#include "atlas/input/batch.hpp"

namespace atlas {

/// Equal for equal numbers and gaps. Files depend on it, so it never changes.
uint64_t rowHash(ConstRow row);

/// Sets of rows that are joined one pair at a time (union–find).
class Groups {
 public:
  explicit Groups(size_t rows) : parents_(rowsBetween(0, rows)), sizes_(rows, 1) {}

  /// The same row for all of a group.
  size_t of(size_t row) const;
  size_t sizeOf(size_t row) const { return sizes_[of(row)]; }
  void join(size_t one, size_t other);

 private:
  Rows parents_;
  Rows sizes_;
};

/// Joins points that are far nearer to each other than a class is wide, and than to their other
/// neighbours. Among many points it compares only likely pairs, and may miss a few. With
/// `cells` they are a table's.
void joinNearCopies(ConstView points, bool cells, std::span<const Label> labels, Groups& groups);

/// A row for each label up to the largest, with the mean of its points.
Matrix classMeans(ConstView points, std::span<const Label> labels);

}  // namespace atlas
