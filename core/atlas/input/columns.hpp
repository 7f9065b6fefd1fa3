// Columns of general features, such as an age beside an income.
#pragma once

#include <cstdint>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// x becomes (x − centre) · factor, column by column. Empty to leave rows as they are.
struct ColumnScale {
  std::vector<float> centres;
  std::vector<float> factors;

  bool empty() const { return centres.empty(); }
  bool operator==(const ColumnScale&) const = default;
};

/// The range, mean and deviation of each column, from rows that stream past.
class ColumnSurvey {
 public:
  ColumnSurvey() = default;
  explicit ColumnSurvey(ConstView rows) {
    for (size_t i = 0; i < rows.rows(); ++i) add(rows[i]);
  }

  /// Throws if the row is not as long as the first, or holds a number that is not finite.
  void add(ConstRow row);

  uint64_t rows() const { return rows_; }
  size_t cols() const { return columns_.size(); }
  float lowest() const;
  float highest() const;
  double mean(size_t col) const;
  double variance(size_t col) const;
  /// The share of rows in which it is not 0.
  double usage(size_t col) const {
    return static_cast<double>(columns_[col].used) / static_cast<double>(rows_);
  }

  /// Standardises every column if some would drown the others in a distance. Columns that are
  /// alike are left alone: their differences mean something, and their neurons can be merged.
  ColumnScale scale() const;

 private:
  struct Column {
    float low;
    float high;
    double origin;  ///< The sums are taken from here, so that a large offset costs no digits.
    double sum = 0;
    double squares = 0;
    uint64_t used = 0;
  };

  bool alike() const;

  std::vector<Column> columns_;
  uint64_t rows_ = 0;
};

}  // namespace atlas
