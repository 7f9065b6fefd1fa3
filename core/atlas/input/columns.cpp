#include "atlas/input/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

// The widest column's range, over that of the narrow ones.
constexpr float kMostUnequal = 5;
constexpr float kFewRows = 32;
// A distance is a difference of squares, which loses its digits far from 0 or on a tiny scale.
constexpr float kMostOffset = 20;
constexpr float kLeastRange = 1e-6F;
constexpr double kLeastVarying = 1e-30;

}  // namespace

void ColumnSurvey::add(ConstRow row) {
  if (!allWithin(row, std::numeric_limits<float>::max())) fail("every number must be finite");
  if (rows_ == 0) {
    for (const float value : row) columns_.push_back({value, value, value});
  }
  if (row.size() != cols()) fail("a row has ", row.size(), " numbers, but the first had ", cols());
  for (size_t i = 0; i < row.size(); ++i) {
    Column& column = columns_[i];
    const double offset = row[i] - column.origin;
    column.low = std::min(column.low, row[i]);
    column.high = std::max(column.high, row[i]);
    column.used += row[i] != 0 ? 1 : 0;
    column.sum += offset;
    column.squares += offset * offset;
  }
  ++rows_;
}

float ColumnSurvey::lowest() const {
  return columns_.empty() ? 0 : std::ranges::min(columns_, {}, &Column::low).low;
}

float ColumnSurvey::highest() const {
  return columns_.empty() ? 0 : std::ranges::max(columns_, {}, &Column::high).high;
}

double ColumnSurvey::mean(size_t col) const {
  return columns_[col].origin + columns_[col].sum / static_cast<double>(rows_);
}

double ColumnSurvey::variance(size_t col) const {
  const auto count = static_cast<double>(rows_);
  const double offset = columns_[col].sum / count;
  return std::max(columns_[col].squares / count - offset * offset, 0.0);
}

bool ColumnSurvey::alike() const {
  std::vector<float> ranges;
  for (const Column& column : columns_) {
    if (column.high > column.low) ranges.push_back(column.high - column.low);
  }
  if (ranges.empty()) return true;
  const float widest = std::ranges::max(ranges);
  // Not the very narrowest of many: an image's corners and an embedding's dead units hardly vary.
  const float narrow = quantile(ranges, ranges.size() < 64 ? 0 : 0.1);
  // The ranges of a few rows differ by chance.
  const float most = kMostUnequal * (1 + kFewRows / static_cast<float>(rows_));
  return widest <= most * narrow && widest >= kLeastRange &&
         std::max(highest(), -lowest()) <= kMostOffset * widest;
}

ColumnScale ColumnSurvey::scale() const {
  ColumnScale scale;
  if (alike()) return scale;
  for (size_t col = 0; col < cols(); ++col) {
    double deviation = std::sqrt(variance(col));
    // A rarely used column hardly deviates, and each use would drown the rest of its row. So it is
    // measured as if it were used half the time.
    if (const double used = usage(col); used > 0 && used < 0.5)
      deviation /= 2 * std::sqrt(used * (1 - used));
    // A constant column may vary in later data, and only its size hints at how much.
    const double unit =
        deviation > kLeastVarying ? deviation : std::max(std::abs(columns_[col].origin), 1.0);
    scale.centres.push_back(static_cast<float>(mean(col)));
    scale.factors.push_back(static_cast<float>(1 / unit));
  }
  return scale;
}

}  // namespace atlas
