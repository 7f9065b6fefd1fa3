#pragma once

#include "atlas/model/evidence.hpp"
#include "atlas/models/table/training_rows.hpp"

namespace atlas {

/// A few rows that were learned after the terms were derived. They count as neighbours and in
/// lookups at once.
struct Newcomers {
  static constexpr size_t kMost = 32;

  Matrix columns;  ///< Their cells, a row for each column.
  Matrix points;   ///< A row for each coordinate, and always `kMost` columns.
  std::vector<RowNote> notes;
  float leastFullWeight;  ///< A lighter row is no neighbour.
};

/// What a class's 12 nearest rows say. With the squared distance d to the nearest, and the Gram
/// matrix G of the offsets to all:
///
///     nearest   −log(d + blur)
///     hull      log(1ᵀ (G + (½ mean(diag G) + blur) I)⁻¹ 1), minus the log of a distance to
///               their hull
///
/// The blur is half the usual distance between neighbours. Less is as good as none.
class NeighbourTerms {
 public:
  struct ClassTerms {
    float distance = kFar;  ///< d, or `kFar` if the class has no row.
    float nearest = 0;
    float hull = 0;
  };
  struct Found {
    std::vector<ClassTerms> classes;
    /// How many times as far the nearest old row is as the nearest of all, with the blur.
    float lag = 1;
  };

  /// `points` has a column for each of the rows, and is stretched already.
  NeighbourTerms(const TrainingRows& rows, Matrix points);

  /// For each of the points, which are rows: 2 · it · each stored point.
  Matrix products(ConstView points) const;
  /// `closeness` is the point's row of `products`, and is used up. Rows are old up to that time.
  Found find(ConstRow point, const Rows& gaps, Row closeness,
             std::span<const Newcomers* const> newcomers, uint64_t oldUntil) const;

 private:
  std::vector<std::pair<size_t, size_t>> ranges_;
  std::vector<uint64_t> times_;
  Matrix byColumn_;
  Matrix byRow_;
  std::vector<float> energies_;
  float blur_ = 1;
};

}  // namespace atlas
