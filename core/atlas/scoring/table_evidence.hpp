#pragma once

#include <vector>

#include "atlas/scoring/column_evidence.hpp"
#include "atlas/scoring/evidence.hpp"

namespace atlas {

enum TableTerm : uint8_t {
  kShareTerm,
  kHistogramTerm,
  kLinearTerm,
  kNearestTerm,
  kHullTerm,
  kFittedTableTerms,
};

/// The terms that a table's vote weighs. Each speaks for class c, and is negated as a distance:
///
///     share       log of c's share of all rows
///     histogram   Σ over the columns of `logRatios`
///     linear      zᵀ Σ⁻¹ m − ½ mᵀ Σ⁻¹ m, with c's mean m and the covariance Σ within classes
///     nearest     −log(d + blur), with the squared distance d to c's nearest row
///     hull        log(1ᵀ (G + (½ mean(diag G) + blur) I)⁻¹ 1), where G is the Gram matrix of the
///                 offsets to c's 12 nearest rows: minus the log of a distance to their hull
///
/// Distances weigh each coordinate by a power of its column's relevance, and skip a question's
/// gaps.
class TableEvidence {
 public:
  /// `stored` has each class's rows together. A class may have none.
  TableEvidence(const Batch& stored, size_t classes, int power);

  void setPower(int power);
  /// Fills in the terms. A match's distance is how strange the row is as one of that class.
  void measure(ConstView rows, std::span<const double> shares, const TermColumns& out) const;

 private:
  struct Coordinate {
    size_t column;
    size_t index;
  };
  struct Range {
    size_t first = 0;
    size_t count = 0;
  };

  void chooseCoordinates();
  Matrix coordinatesOf(ConstView rows) const;
  /// Returns each class's mean, which also fills the gaps of its stored rows.
  Matrix fillGaps(const Batch& stored);
  void fitLinear(const Batch& stored, ConstView means);
  void fitBlur();
  /// `closeness` is 2 · point · each stored point, and is used up.
  void measureNeighbours(ConstRow row, ConstRow point, Row closeness, const TermColumns& out,
                         size_t at) const;

  std::vector<ColumnEvidence> columns_;
  std::vector<Coordinate> coordinates_;  ///< The most relevant first.
  std::vector<Range> ranges_;            ///< Of each class's stored rows.
  Matrix unstretched_;                   ///< The stored rows' coordinates.
  Matrix slopes_;                        ///< A column for each class.
  std::vector<float> offsets_;
  // In the metric.
  std::vector<float> stretch_;
  Matrix points_;
  Matrix pointsByColumn_;
  std::vector<float> energies_;
  double blur_ = 1;  ///< Half the usual distance between neighbours. Less is as good as none.
};

}  // namespace atlas
