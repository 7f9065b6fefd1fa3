#pragma once

#include <vector>

#include "atlas/model/evidence.hpp"
#include "atlas/models/table/column_evidence.hpp"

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
/// Distances weigh each coordinate by a power of its column's relevance. Every term leaves out a
/// question's gaps.
class TableEvidence {
 public:
  /// Rows that are not stored yet. They count as neighbours, and for nothing else.
  struct Newcomers {
    Matrix points;
    std::vector<Label> labels;
  };

  /// `stored` has each class's rows together. A class may have none.
  TableEvidence(const Batch& stored, size_t classes, int power);

  void setPower(int power);
  /// `rows` are in rising order of label.
  Newcomers place(const Batch& rows) const;
  /// Fills in the terms. A match's distance is how strange the row is as one of that class.
  void measure(ConstView rows, std::span<const double> shares, const Newcomers& newcomers,
               const TermColumns& out) const;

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
  void fitMeans(const Batch& stored);
  /// With the mean of the row's class.
  void fillGaps(const Batch& rows, View points) const;
  void fitLinear(const Batch& stored);
  void fitBlur();
  /// The coordinates that the row has no value for.
  Rows gapsOf(ConstRow row) const;
  /// Turns the linear term of a point with zeros in its gaps into that of its other coordinates.
  void leaveOutOfLinear(ConstRow point, Rows gaps, Row linear) const;
  /// `closeness` is 2 · point · each stored point, and is used up.
  void measureNeighbours(ConstRow row, ConstRow point, const Rows& gaps, Row closeness,
                         const Newcomers& newcomers, const TermColumns& out, size_t at) const;

  std::vector<ColumnEvidence> columns_;
  std::vector<Coordinate> coordinates_;  ///< The most relevant first.
  std::vector<Range> ranges_;            ///< Of each class's stored rows.
  Matrix unstretched_;                   ///< The stored rows' coordinates.
  Matrix means_;                         ///< A row for each class.
  Matrix precision_;                     ///< Σ⁻¹.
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
