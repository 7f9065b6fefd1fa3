#pragma once

#include <vector>

#include "atlas/input/table.hpp"
#include "atlas/models/table/training_rows.hpp"

namespace atlas {

/// Whether the cells are categories, and not numbers with a few slips among them.
bool isCategorical(ConstRow cells);
/// False for a gap and for a category.
inline bool isNumber(float cell) { return std::abs(cell) < 0x1p41F; }

/// Turns one column's cells into coordinates.
///
/// A number is measured from the median, in units of the median distance from it, and squashed:
///
///     u = (x − centre) / unit,    z = clip(u / ⁴√(1 + u² / 9), ±6) / its deviation
///
/// so no outlier moves the scale or drowns the other columns. A few categories are one-hot. Of
/// many, each is a point that is drawn from its hash.
class CellScale {
 public:
  /// The scale of numbers comes from the `sample` alone.
  CellScale(ConstRow cells, const Rows& sample);

  /// False for a gap, and for a text among numbers.
  bool knows(float cell) const { return categorical_ ? !std::isnan(cell) : isNumber(cell); }
  bool categorical() const { return categorical_; }
  /// Whether the column has few categories, and this one has its own coordinate.
  bool isOneOfFew(float cell) const {
    return !manyCategories_ && std::ranges::count(commonest_, cell) > 0;
  }
  size_t coordinates() const;
  /// One coordinate of each cell. It is 0 for a cell that the column does not know.
  void place(ConstRow cells, size_t coordinate, Row out) const;
  /// Names the stretch of one unit that a number lies in, or its category.
  uint32_t binOf(float cell) const;
  /// How far the cell lies past all stored ones, squared.
  double beyond(float cell) const;

 private:
  void fitNumbers(ConstRow cells, const Rows& sample);
  void fitCategories(ConstRow cells);

  bool categorical_;
  bool manyCategories_ = false;
  std::vector<float> commonest_;
  float centre_ = 0;
  float unit_ = 1;
  float deviation_ = 1;
  float reach_ = 4;
};

/// Each category with its number of cells, the commonest first.
std::vector<std::pair<float, size_t>> categoriesOf(ConstRow cells);

}  // namespace atlas
