#pragma once

#include <vector>

#include "atlas/memory/landmarks.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

void writeWeightedRows(Writer& out, ConstView rows, ConstRow weights);
/// Returns at most `most` rows, and fills in their weights.
Matrix readWeightedRows(Reader& in, size_t width, size_t most, std::vector<float>& weights);

/// Landmarks that are some of a class's own rows, each with the weight of the rows that it stands
/// for. Unlike the means of k-means they vary as much as new rows do, so a scorer can test itself
/// on them.
class Samples {
 public:
  size_t size() const { return weights_.size(); }
  size_t floats() const { return rows_->size(); }
  ConstView rows() const { return *rows_; }
  ConstRow weights() const { return weights_; }

  /// By squared distance, for each of `queries`. There must be a sample.
  std::vector<Nearest> nearest(ConstView queries) const;

  /// Goes through its own rows and then `more`, which have unit length. A near-duplicate of a row
  /// that it has kept joins that one. Any other is kept, while there are fewer than `most`.
  /// What is near depends on `spread`: the mean squared distance from the class's mean.
  void addDistinct(ConstView more, ConstRow weights, double spread, size_t most);

  void write(Writer& out) const;
  void read(Reader& in, size_t width, size_t most);

  /// Unit rows closer than this, squared, are near-duplicates however tight their class is.
  static constexpr float kAlwaysDuplicate = 0.01F;

 private:
  void addEach(ConstView more, ConstRow weights, float radius, size_t most);

  CopyOnWrite<Matrix> rows_;
  std::vector<float> weights_;
  /// No two rows are closer, squared. At 0 it knows nothing, and `energies_` may be missing too.
  float closest_ = kFar;
  std::vector<float> energies_;
};

}  // namespace atlas
