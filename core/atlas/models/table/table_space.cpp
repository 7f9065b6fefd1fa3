#include "atlas/models/table/table_space.hpp"

#include <numeric>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr size_t kRowsForScale = 512;
constexpr size_t kMostCoordinates = 1024;
// Every answer reads all points, so many rows make do with fewer coordinates.
constexpr size_t kMostPointFloats = 3'000'000;
// Trees see what columns tell together. With few rows, what each tells alone is surer.
constexpr double kShareOfSeparations = 0.5;
// That share shrinks while the columns' separations pass chance by less than this in all. Chance
// reaches so many of its deviations.
constexpr double kClearSeparation = 10;
constexpr double kDeviationsOfChance = 3;
constexpr double kShareOfEveryColumn = 0.01;

void scaleToSum(std::vector<double>& values, double wanted) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  for (double& value : values) value = sum > 0 ? value * wanted / sum : 0;
}

/// What one column tells alone.
struct ColumnMeans {
  ColumnMeans(const CellScale& column, ConstRow cells, const TrainingRows& rows,
              std::span<const std::pair<size_t, size_t>> ranges)
      : means(column.coordinates(), rows.classes) {
    std::vector<float> known(rows.size());
    for (size_t row = 0; row < rows.size(); ++row) {
      known[row] = column.knows(cells[row]) ? rows.weights[row] : 0;
    }
    const double whole = sumOf(known);
    double between = 0;
    double total = 0;
    std::vector<float> z(rows.size());
    std::vector<float> weighed(rows.size());
    for (size_t index = 0; index < means.rows() && whole > 0; ++index) {
      column.place(cells, index, z);
      scaleColumns(asView(weighed), known, asConstView(z));
      const double mean = sumOf(weighed) / whole;
      total += dot(weighed, z) - whole * mean * mean;
      for (size_t label = 0; label < rows.classes; ++label) {
        const auto [first, end] = ranges[label];
        const double weight = sumOf(ConstRow(known).subspan(first, end - first));
        if (weight == 0) continue;
        const double own = sumOf(ConstRow(weighed).subspan(first, end - first)) / weight;
        means[index][label] = static_cast<float>(own);
        between += weight * (own - mean) * (own - mean);
      }
    }
    const auto cellCount = static_cast<double>(std::ssize(known) - std::ranges::count(known, 0.0F));
    const double explained = total > 1e-4 * whole ? cellCount * between / total : 0;
    separation = std::max(explained - static_cast<double>(rows.classes - 1), 0.0) + 1;
  }

  Matrix means;  ///< A row for each coordinate, a column for each label.
  /// The variance between the classes, less what chance would give. Always above 0.
  double separation = 0;
};

/// Where no column tells anything alone, their separations are all noise. They would give a
/// useless column as much say as those that decide together.
double shareOfSeparations(std::span<const double> separations, size_t classes) {
  const double chance = 1 + kDeviationsOfChance * std::sqrt(2 * static_cast<double>(classes - 1));
  double beyond = 0;
  for (const double each : separations) beyond += std::max(each - chance, 0.0);
  return kShareOfSeparations * std::min(beyond / kClearSeparation, 1.0);
}

}  // namespace

TableSpace::TableSpace(const TrainingRows& rows, std::span<const double> gains) {
  const Rows sample = rows.sample(kRowsForScale);
  const auto ranges = rows.ranges();
  std::vector<ColumnMeans> alone;
  for (size_t col = 0; col < rows.columns.rows(); ++col) {
    checkCancellation();
    const CellScale& own = scales_.emplace_back(rows.columns[col], sample);
    relevance_.push_back(alone.emplace_back(own, rows.columns[col], rows, ranges).separation);
    for (size_t index = 0; index < own.coordinates(); ++index) coordinates_.push_back({col, index});
  }
  std::vector<double> together(gains.begin(), gains.end());
  together.resize(relevance_.size());
  const bool gained = std::ranges::any_of(together, [](double gain) { return gain > 0; });
  const double share = gained ? shareOfSeparations(relevance_, rows.classes) : kShareOfSeparations;
  scaleToSum(together, 1 - share);
  scaleToSum(relevance_, share);
  for (size_t col = 0; col < relevance_.size(); ++col) {
    relevance_[col] += together[col] + kShareOfEveryColumn / static_cast<double>(relevance_.size());
  }
  scaleToSum(relevance_, 1);

  std::ranges::stable_sort(coordinates_, std::greater(), [this](const Coordinate& each) {
    return relevance_[each.column] / std::sqrt(each.index + 1);
  });
  coordinates_.resize(
      std::min({coordinates_.size(), kMostCoordinates, kMostPointFloats / rows.size()}));
  means_ = Matrix(rows.classes, dimensions());
  for (size_t i = 0; const auto& [column, index] : coordinates_) {
    for (size_t label = 0; label < rows.classes; ++label) {
      means_[label][i] = alone[column].means[index][label];
    }
    ++i;
  }
}

std::vector<float> TableSpace::stretch() const {
  double sum = 0;
  for (const Coordinate& each : coordinates_) sum += relevance_[each.column];
  std::vector<float> factors(dimensions());
  for (size_t i = 0; i < coordinates_.size(); ++i) {
    factors[i] = static_cast<float>(std::sqrt(relevance_[coordinates_[i].column] / sum));
  }
  return factors;
}

Matrix TableSpace::place(ConstView columns) const {
  Matrix points(dimensions(), columns.cols());
  for (size_t i = 0; const auto& [column, index] : coordinates_) {
    scales_[column].place(columns[column], index, points[i++]);
  }
  return points;
}

Matrix TableSpace::place(ConstView columns, std::span<const Label> labels) const {
  Matrix points = place(columns);
  for (size_t i = 0; i < coordinates_.size(); ++i) {
    const CellScale& own = scales_[coordinates_[i].column];
    const ConstRow cells = columns[coordinates_[i].column];
    for (size_t row = 0; row < labels.size(); ++row) {
      if (!own.knows(cells[row])) points[i][row] = means_[labels[row]][i];
    }
  }
  return points;
}

Rows TableSpace::gapsOf(ConstRow row) const {
  return rowsWhere(coordinates_.size(), [&](size_t i) {
    return !scales_[coordinates_[i].column].knows(row[coordinates_[i].column]);
  });
}

double TableSpace::beyond(ConstRow row) const {
  double sum = 0;
  for (size_t col = 0; col < scales_.size(); ++col) sum += scales_[col].beyond(row[col]);
  return sum;
}

}  // namespace atlas
