#pragma once

#include <vector>

#include "atlas/input/batch.hpp"
#include "atlas/input/table.hpp"

namespace atlas {

/// What the stored rows show of one column: its scale, its histogram and how much it tells.
///
/// A number is measured from the median, in units of the median distance from it, and squashed:
///
///     z = clip(3 · asinh((x − centre) / (3 · unit)), ±6) / its deviation
///
/// so no outlier moves the scale or drowns the other columns.
class ColumnEvidence {
 public:
  /// `cells` has one for each row of `stored`.
  ColumnEvidence(ConstRow cells, const Batch& stored, size_t classes);

  /// False for a gap, and for a text among numbers.
  bool knows(float cell) const {
    return !std::isnan(cell) && (categorical_ || !isCategoryCode(cell));
  }
  /// One for a number, and one for each of the commonest categories.
  size_t coordinates() const { return categorical_ ? commonest_.size() : 1; }
  /// 0 for a cell that it does not know.
  float coordinate(float cell, size_t index) const;
  /// For each class, the logarithm of how much likelier the cell's bin is in it than overall.
  ConstRow logRatios(float cell) const {
    return ConstRow(logRatios_).subspan(bin(cell) * classes_, classes_);
  }
  /// The mutual information with the label, less what chance would give. Always above 0.
  double relevance() const { return relevance_; }
  /// How far the cell lies past all stored ones, squared.
  double beyond(float cell) const;

 private:
  void fitNumbers(ConstRow sorted);
  void fitCategories(ConstRow sorted);
  void fitHistogram(ConstRow cells, const Batch& stored);
  double squashed(double number) const;
  /// Each edge is a bin, and so is each stretch between edges. The last bin says nothing.
  size_t bin(float cell) const;
  size_t bins() const { return 2 * edges_.size() + 2; }

  size_t classes_;
  bool categorical_;
  std::vector<float> edges_;
  std::vector<float> commonest_;
  double centre_ = 0;
  double unit_ = 1;
  double deviation_ = 1;
  double reach_ = 4;
  std::vector<float> logRatios_;
  double relevance_ = 0;
};

}  // namespace atlas
