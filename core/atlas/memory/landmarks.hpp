#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/math/rounded_matrix.hpp"
#include "atlas/math/rows.hpp"
#include "atlas/memory/chart.hpp"
#include "atlas/memory/entry_shape.hpp"
#include "atlas/model/evidence.hpp"

namespace atlas {

class Reader;
class Writer;

struct Nearest {
  uint32_t index = 0;
  /// In the code, 1 − cosine. On a chart, a squared distance.
  float distance = 0;
  /// The squared distance to the hull of the nearest few, weighted, if that was asked for.
  float hull = 0;
  /// How much further the next landmark is than the last of those. The hull jumps when they swap.
  float hullMargin = kFar;
};

/// What to look for among a class's landmarks.
struct LandmarkSearch {
  size_t hull = 0;          ///< How many landmarks span it. 0 for no hull.
  size_t among = SIZE_MAX;  ///< Search only the first so many.
  /// For each query, the distance beyond which its hull is left at `kFar`. Empty for none.
  ConstRow mostForHull{};
  bool rounded = false;  ///< In a copy in 16 bits, which is made for this.
};

/// Typical examples of one class, by online k-means. The first examples are the seeds; each
/// later one moves its nearest landmark by a running mean, until that has absorbed 1,000.
class Landmarks {
 public:
  Landmarks(LandmarkSpace space, size_t most);

  LandmarkSpace space() const { return space_; }
  size_t most() const { return most_; }
  size_t size() const { return absorbed_.size(); }
  size_t floats() const { return points_->size(); }
  /// How many examples a landmark stands for.
  float absorbed(size_t landmark) const { return absorbed_[landmark]; }
  /// One landmark per column.
  ConstView points() const { return *points_; }

  /// One answer per row of `queries`. There must be a landmark.
  std::vector<Nearest> nearest(ConstView queries, const LandmarkSearch& search = {}) const;
  /// From each of these landmarks to all, in the unit of `nearest`.
  Matrix distancesFrom(std::span<const size_t> landmarks) const;
  /// In the code: the mean of the landmarks at unit length.
  std::vector<float> meanCode() const;
  /// `nearest` is as it was before this call, and unused while there are landmarks to seed.
  void learn(ConstView examples, ConstRow weights, std::span<const Nearest> nearest);
  /// Follows the chart that the landmarks lie on. `learn` or `merge` must come next.
  void turn(const Chart::Turn& turn);
  /// Learns the other's landmarks, which are in the same coordinates, as examples.
  void merge(const Landmarks& other);

  void write(Writer& out) const;
  void read(Reader& in, size_t dimensions);

 private:
  using Points = CopyOnWrite<Matrix, RoundedMatrix>;

  /// `corners` are equally many for each of `rows`.
  void measureHulls(ConstView queries, const Rows& rows, const Rows& corners,
                    std::span<Nearest> found) const;
  void seed(ConstView examples, ConstRow weights);
  void move(size_t landmark, ConstRow example, float weight);
  void measure();

  LandmarkSpace space_;
  size_t most_;
  Points points_;
  std::vector<float> absorbed_;
  float meanAbsorbed_ = 1;
  /// In either space, the nearest landmark has the largest query · point × factor + offset.
  std::vector<float> factors_;
  std::vector<float> offsets_;
};

}  // namespace atlas
