#pragma once

#include <vector>

#include <vector>

#include "atlas/input/batch.hpp"

namespace atlas {

/// Whether each column has a unit of its own, as a table's do. Only such rows have gaps.
enum class ColumnUnits : uint8_t { shared, perColumn };

/// One column's part of a distance, before its weight.
inline float cappedSquare(float difference, float cap) {
  const float square = difference * difference;
  return square < cap ? square : cap;  // NaN gets the cap too.
}

/// How rows are compared without a model. Each column has a running centre and spread. One with its
/// own unit also has a weight that grows while the column brings rows of the same label nearer: one
/// gradient step a row, as in neighbourhood components analysis.
class ColumnMetric {
 public:
  /// The most that a column adds to a squared distance, in spreads.
  static constexpr float kCap = 16;
  static constexpr size_t kFloatsPerColumn = 4;

  ColumnMetric(size_t width, ColumnUnits units) : columns_(width), units_(units) {}

  ColumnUnits units() const { return units_; }
  /// One over each column's spread.
  std::vector<float> scales() const;
  /// They sum to 1.
  std::vector<float> weights() const;
  /// In spreads from the centre, with 0 for a gap or a category, and then a 1.
  std::vector<float> standardised(ConstRow row, ConstRow scales) const;

  void observe(ConstRow row);
  /// `gradient` is by the logarithms of the weights.
  void reweigh(ConstRow gradient, float influence);

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  struct Column {
    float numbers = 0;  ///< How many the centre and the spread stand for.
    float centre = 0;
    float spread = 0;  ///< The mean absolute deviation.
    float logWeight = 0;
  };

  bool ownUnits() const { return units_ == ColumnUnits::perColumn; }
  bool isNumber(float cell) const;

  std::vector<Column> columns_;
  ColumnUnits units_;
};

}  // namespace atlas
