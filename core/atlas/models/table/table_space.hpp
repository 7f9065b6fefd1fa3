#pragma once

#include "atlas/models/table/cell_scale.hpp"

namespace atlas {

/// A table's rows as points: each column's scale, how much it matters, and the coordinates of those
/// that matter most.
class TableSpace {
 public:
  /// `gains` has, for each column, what trees gained by splitting on it. It may be empty.
  TableSpace(const TrainingRows& rows, std::span<const double> gains);

  std::span<const CellScale> scales() const { return scales_; }
  /// For each column. They sum to 1, and none is 0.
  std::span<const double> relevance() const { return relevance_; }
  /// At least 1, since the kernels want that. The most relevant come first.
  size_t dimensions() const { return std::max<size_t>(coordinates_.size(), 1); }
  /// For each coordinate, a factor that makes it count in a squared distance by its relevance.
  std::vector<float> stretch() const;

  /// Both have a column for each row of the table. A gap becomes 0.
  Matrix place(ConstView columns) const;
  /// The same for rows with labels, whose gaps get the mean of their class.
  Matrix place(ConstView columns, std::span<const Label> labels) const;
  /// The mean of each class's known cells, a row for each label.
  const Matrix& means() const { return means_; }
  /// The coordinates that the row has no value for.
  Rows gapsOf(ConstRow row) const;
  /// How far the row lies past the stored ones, squared.
  double beyond(ConstRow row) const;

 private:
  struct Coordinate {
    size_t column;
    size_t index;
  };

  std::vector<CellScale> scales_;
  std::vector<double> relevance_;
  std::vector<Coordinate> coordinates_;
  Matrix means_;
};

}  // namespace atlas
