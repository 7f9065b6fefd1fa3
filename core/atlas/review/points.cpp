#include "atlas/review/points.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/input/table.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

/// One column of a table as some coordinates.
class ColumnAxes {
 public:
  ColumnAxes(ConstView cells, size_t col) {
    std::vector<double> numbers;
    for (size_t row = 0; row < cells.rows(); ++row) {
      const float cell = cells[row][col];
      if (isCategoryCode(cell)) {
        codes_.push_back(cell);
      } else if (!std::isnan(cell)) {
        numbers.push_back(cell);
      }
    }
    std::ranges::sort(codes_);
    codes_.erase(std::unique(codes_.begin(), codes_.end()), codes_.end());
    const auto count = static_cast<double>(numbers.size());
    for (const double number : numbers) mean_ += number / count;
    for (const double number : numbers) variance_ += (number - mean_) * (number - mean_) / count;
  }

  size_t size() const { return std::min(codes_.size(), kMostCategories) + (variance_ > 0 ? 1 : 0); }

  /// `axes` are 0 so far.
  void place(float cell, Row axes) const {
    constexpr double kFarthest = 4;
    if (isCategoryCode(cell)) {
      const auto rank =
          static_cast<size_t>(std::ranges::lower_bound(codes_, cell) - codes_.begin());
      axes[rank % kMostCategories] = 1;
    } else if (!std::isnan(cell) && variance_ > 0) {
      axes.back() = static_cast<float>(
          std::clamp((cell - mean_) / std::sqrt(variance_), -kFarthest, kFarthest));
    }
  }

 private:
  /// Further categories share these directions.
  static constexpr size_t kMostCategories = 32;

  std::vector<float> codes_;
  double mean_ = 0;
  double variance_ = 0;
};

Matrix pointsOfCells(ConstView cells) {
  std::vector<ColumnAxes> columns;
  size_t width = 0;
  for (size_t col = 0; col < cells.cols(); ++col) width += columns.emplace_back(cells, col).size();
  Matrix points(cells.rows(), std::max<size_t>(width, 1));
  for (size_t row = 0; row < cells.rows(); ++row) {
    for (size_t col = 0, first = 0; col < cells.cols(); first += columns[col++].size())
      columns[col].place(cells[row][col], points[row].subspan(first, columns[col].size()));
  }
  return points;
}

}  // namespace

Matrix pointsOf(const Encoder& encoder, bool cells, ConstView inputs, const Rows& chosen) {
  Matrix points(chosen.size(), encoder.ready() ? encoder.width() : inputs.cols());
  parallelRuns(chosen.size(), kRowsPerTask, [&](size_t first, size_t count) {
    Matrix part = Matrix::gather(inputs, std::span(chosen).subspan(first, count));
    if (encoder.ready()) part = encoder.encode(part);
    copy(part, points.view().rowRange(first, count));
  });
  if (cells) points = pointsOfCells(points);
  // Distances are taken from products, which lose their digits far from the origin.
  std::vector<float> mean(points.cols());
  const float share = 1 / static_cast<float>(std::max<size_t>(points.rows(), 1));
  for (size_t row = 0; row < points.rows(); ++row) addScaled(mean, share, points[row]);
  for (size_t row = 0; row < points.rows(); ++row) addScaled(points[row], -1, mean);
  return points;
}

void sortAlongRandomLine(ConstView points, std::span<size_t> rows, Random& random) {
  const size_t from = random.below(rows.size());
  const size_t to = (from + 1 + random.below(rows.size() - 1)) % rows.size();
  std::vector<float> line(points.cols());
  subtract(line, points[rows[to]], points[rows[from]]);
  std::vector<float> along;
  for (const size_t row : rows) along.push_back(dot(points[row], line));
  const Rows before(rows.begin(), rows.end());
  std::ranges::copy(pick(before, leastFirst(along, along.size())), rows.begin());
}

}  // namespace atlas
