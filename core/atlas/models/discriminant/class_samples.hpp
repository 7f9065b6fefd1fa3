#pragma once

#include <map>

#include "atlas/math/short_rows.hpp"
#include "atlas/memory/atlas.hpp"
#include "atlas/model/place.hpp"

namespace atlas {

/// Some rows of each entry, in 16 bits a number. A shared covariance is one sum, and a class one
/// mean, so these are what lets the first give a class back, and the second keep a small world.
///
/// An entry's rows are in runs: one from its first row on, and one from each streak of surprising
/// rows. When room runs out, the largest entries lose the last rows of their longest runs.
class ClassSamples {
 public:
  /// In all, or two for each entry if that is more.
  static constexpr size_t kMostRows = 1024;

  struct Sample {
    Matrix rows;
    std::vector<float> weights;
  };

  /// Call before the page learns the batch. It rounds the rows of each entry that still has all of
  /// them here, so that what is summed can be taken off again.
  void observe(size_t index, Batch& batch, ConstRow surprises);
  /// Keeps at most that many rows, for a budget.
  void limit(size_t rows);
  /// Returns what has gone.
  ClassSamples move(const Moves& moves);
  void merge(const ClassSamples& other, const Moves& moves);

  size_t rows() const;
  static size_t floatsPerRow(size_t width) { return (width + 1) / 2; }
  std::vector<Place> places() const;
  Sample of(Place place) const;
  /// Whether each entry's part of the covariance is just the scatter of its rows here.
  bool exact() const;
  /// Whether an earlier release or a budget has left too few rows to estimate a covariance.
  bool tooFew() const { return deprived_ && rows() < kMostRows / 4; }
  /// Of the first rows of each run, where those lie far from the entry's mean.
  Matrix meansOfSmallWorlds(Place place, const ChartEntry& entry) const;

  void write(Writer& out) const;
  void read(Reader& in, const Atlas& atlas);
  /// For a file that does not have them.
  void assumeLost(const Atlas& atlas);

 private:
  struct Run {
    ShortRows directions;
    std::vector<float> lengths{};
    std::vector<float> weights{};

    size_t size() const { return weights.size(); }
    void copyRow(size_t index, Row out) const;
  };
  struct Kept {
    std::vector<CopyOnWrite<Run>> runs;
    bool exact = true;

    size_t rows() const;
    void trim(size_t most);
  };

  void trim(size_t room, size_t leastPerEntry);

  std::map<Place, Kept> kept_;
  bool deprived_ = false;
};

}  // namespace atlas
