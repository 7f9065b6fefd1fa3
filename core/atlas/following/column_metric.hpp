#pragma once

#include <vector>

#include "atlas/following/recent_rows.hpp"

namespace atlas {

/// How recent rows are compared. Each column has a running centre and spread. A table's also has a
/// weight that grows while the column brings rows of the same label nearer: one gradient step a
/// row, as in neighbourhood components analysis.
class ColumnMetric {
 public:
  /// The most that a column adds to a squared distance, in spreads.
  static constexpr float kCap = 16;
  static constexpr size_t kFloatsPerColumn = 4;

  /// A table's columns each have their own unit. Any others share one.
  ColumnMetric(size_t width, bool table) : columns_(width), table_(table) {}

  bool isTable() const { return table_; }
  /// One over each column's spread.
  std::vector<float> scales() const;
  /// They sum to 1.
  std::vector<float> weights() const;
  /// In spreads from the centre, with 0 for a gap or a category, and then a 1.
  std::vector<float> standardised(ConstRow row, ConstRow scales) const;

  void observe(ConstRow row);
  /// `gradient` is by the logarithms of the weights.
  void reweigh(ConstRow gradient, float say);

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  struct Column {
    float numbers = 0;  ///< How many the centre and the spread stand for.
    float centre = 0;
    float spread = 0;  ///< The mean absolute deviation.
    float logWeight = 0;
  };

  bool isNumber(float cell) const;

  std::vector<Column> columns_;
  bool table_;
};

}  // namespace atlas
