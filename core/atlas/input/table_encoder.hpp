#pragma once

#include <algorithm>
#include <cmath>

#include "atlas/input/encoder.hpp"

namespace atlas {

/// Leaves a table's cells as they are, gaps included, but for a counter's. Scales are derived when
/// the neuron answers, so the first rows decide nothing.
class TableEncoder : public Encoder {
 public:
  explicit TableEncoder(size_t inputSize) : inputSize_(inputSize) {
    columns() = CopyOnWrite(TableColumns::numbered(inputSize));
  }

  size_t width() const override { return inputSize_; }
  Matrix encode(ConstView inputs) const override;
  void check(ConstView inputs) const override;
  /// Only gaps: a 0 is a value.
  bool isEmpty(ConstRow input) const override {
    return std::ranges::all_of(input, [](float cell) { return std::isnan(cell); });
  }
  /// Counts each column's numbers and texts.
  std::vector<Batch> admit(BatchView examples) override;

 private:
  size_t inputSize_;
};

}  // namespace atlas
