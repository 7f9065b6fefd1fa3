#pragma once

#include <cstdint>
#include <vector>

#include "atlas/input/batch.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

/// Of the cells' bits.
uint64_t hashOfRow(ConstRow row);
/// Bit by bit, since no encoding may round a category's code, and a gap is NaN.
void writeCells(Writer& out, ConstRow row);
std::vector<float> readCells(Reader& in, size_t width);

/// One class of a table: the distinct rows of smallest hash, each with the summed weight of its
/// copies. It is a fair sample that needs no metric, and it is the same in any order of learning
/// and however the rows were split among pages or neurons.
class RowSample {
 public:
  size_t size() const { return kept_->hashes.size(); }
  size_t floats() const { return kept_->rows.size() + size(); }
  /// Of all rows, kept or not.
  double totalWeight() const { return totalWeight_; }
  /// In rising order of hash.
  ConstView rows() const { return kept_->rows; }
  std::span<const uint64_t> hashes() const { return kept_->hashes; }
  std::span<const double> weights() const { return kept_->weights; }
  /// 0 if no such row is kept.
  double weightOf(uint64_t hash) const;

  void learn(const Batch& batch, std::span<const size_t> rows, size_t most);
  void merge(const RowSample& other, size_t most);
  /// Column i becomes what column `order[i]` was, or gaps if there was no such column.
  void reorderColumns(std::span<const size_t> order);

  void write(Writer& out) const;
  void read(Reader& in, size_t width, size_t most);

 private:
  struct Kept {
    Matrix rows;
    std::vector<uint64_t> hashes;
    std::vector<double> weights;
  };
  struct Candidate {
    uint64_t hash;
    ConstRow row;
    double weight;
  };

  std::vector<Candidate> candidates() const;
  void add(std::vector<Candidate> more, size_t most);

  CopyOnWrite<Kept> kept_;
  double totalWeight_ = 0;
};

}  // namespace atlas
