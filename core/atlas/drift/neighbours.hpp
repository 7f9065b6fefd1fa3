#pragma once

#include <array>
#include <vector>

#include "atlas/drift/recent_rows.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

/// The recent rows nearest to one row, for each of several horizons h. A row's squared distance
/// counts 1 + (age / h)² times, so a short horizon sees only the latest rows.
class Neighbours {
 public:
  /// The last has no limit.
  static constexpr size_t kHorizons = 5;

  Neighbours(const RecentRows& recent, const ColumnMetric& metric, ConstRow row);

  ConstRow scales() const { return scales_; }
  /// To the nearest, whatever its age. 0 if there is none.
  float gap() const { return count_ == 0 ? 0 : nearest_.back().front().distance; }
  /// The same among the rows of at least that age.
  float gapFrom(size_t age) const { return leastOf(ConstRow(distances_).subspan(age)); }
  /// Each label's share of their votes: by one over their distance, or if `sharp` by its fourth
  /// power. `shares` must be 0.
  void vote(const RecentRows& recent, size_t horizon, bool sharp, Row shares) const;
  /// How the columns' log-weights should move for the votes to favour `truth`.
  std::vector<float> gradient(const RecentRows& recent, ConstRow row, Label truth) const;

 private:
  static constexpr size_t kMostNeighbours = 12;

  struct Neighbour {
    float distance;  ///< With its age counted.
    size_t age;
  };

  std::span<const Neighbour> at(size_t horizon) const {
    return std::span(nearest_[horizon]).first(count_);
  }

  std::vector<float> scales_;
  std::vector<float> weights_;
  std::vector<float> distances_;
  size_t count_;
  std::array<std::array<Neighbour, kMostNeighbours>, kHorizons> nearest_{};
};

}  // namespace atlas
