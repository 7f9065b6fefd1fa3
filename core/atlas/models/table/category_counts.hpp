#pragma once

#include "atlas/models/table/numbering.hpp"
#include "atlas/models/table/training_rows.hpp"

namespace atlas {

/// How often each category of one column has had each label. It makes a lookup of a column with
/// thousands of them, which trees and distances cannot tell apart.
///
/// A category that had the weight c under a label with the share p, and t under all, scores
///
///     log((c / p + α) / (t + α))
///
/// α is what best predicts each row from the others: small if a category keeps to one label, and
/// large if the column says nothing.
class CategoryCounts {
 public:
  /// `shares` are by label.
  CategoryCounts(ConstRow cells, const TrainingRows& rows, std::span<const double> shares);

  /// Adds the category's weight under each label.
  void addCounts(float cell, std::span<double> counts) const;
  void addScores(std::span<const double> counts, std::span<const double> shares, Row scores) const;

 private:
  struct Count {
    Label label;
    uint32_t rows;
    double weight;
    uint32_t earlier;  ///< The place + 1 of the category's count for another label, or 0.
  };

  Numbering categories_;
  std::vector<uint32_t> latest_;  ///< By category: the place + 1 of its last count.
  std::vector<Count> counts_;
  double smoothing_ = 1;  ///< α.
};

}  // namespace atlas
