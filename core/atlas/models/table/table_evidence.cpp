#include "atlas/models/table/table_evidence.hpp"

#include <algorithm>
#include <numeric>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/small_systems.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/models/table/table_rows.hpp"

namespace atlas {
namespace {

// The most relevant coordinates enter distances, and the first of those the covariance.
constexpr size_t kMostCoordinates = 1024;
constexpr size_t kMostLinearCoordinates = 256;
constexpr size_t kHullCorners = 12;
constexpr size_t kBlurProbes = 128;
// Closer rows are copies of each other.
constexpr float kSameRow = 1e-5F;
constexpr size_t kTableQueriesAtOnce = 24;

/// Moves a hull's worth of the shortest offsets to the top, and returns how many those are.
size_t keepShortest(View offsets) {
  if (offsets.rows() <= kHullCorners) return offsets.rows();
  std::array<float, kHullCorners> lengths{};
  for (size_t i = 0; i < kHullCorners; ++i) lengths[i] = squaredNorm(offsets[i]);
  for (size_t i = kHullCorners; i < offsets.rows(); ++i) {
    const auto longest = static_cast<size_t>(std::ranges::max_element(lengths) - lengths.begin());
    const float length = squaredNorm(offsets[i]);
    if (length >= lengths[longest]) continue;
    lengths[longest] = length;
    std::ranges::copy(offsets[i], offsets[longest].begin());
  }
  return kHullCorners;
}

/// Minus the log of the distance to the hull of some corners, from the Gram matrix of the offsets
/// to them. The ridge keeps the nearest point of the hull among its corners.
double hullTerm(ConstView products, double blur) {
  const size_t count = products.rows();
  double trace = 0;
  for (size_t i = 0; i < count; ++i) trace += products[i][i];
  SmallMatrix<kHullCorners> system{};
  std::array<double, kHullCorners> ones{};
  for (size_t i = 0; i < count; ++i) {
    std::ranges::copy(products[i], system[i].begin());
    system[i][i] += trace / static_cast<double>(2 * count) + blur;
    ones[i] = 1;
  }
  const std::array<double, kHullCorners> shares = solveSmall(system, ones, count);
  return std::log(std::accumulate(shares.begin(), shares.end(), 0.0));
}

}  // namespace

TableEvidence::TableEvidence(const Batch& stored, size_t classes, int power) : ranges_(classes) {
  for (size_t row = 0; row < stored.size(); ++row) {
    Range& range = ranges_[stored.labels[row]];
    if (range.count++ == 0) range.first = row;
  }
  const Matrix byColumn = transposed(stored.rows);
  columns_.reserve(byColumn.rows());
  for (size_t col = 0; col < byColumn.rows(); ++col) {
    checkCancellation();
    columns_.emplace_back(byColumn[col], stored, classes);
  }
  chooseCoordinates();
  unstretched_ = coordinatesOf(stored.rows);
  fitMeans(stored);
  fillGaps(stored, unstretched_);
  fitLinear(stored);
  setPower(power);
}

void TableEvidence::chooseCoordinates() {
  for (size_t col = 0; col < columns_.size(); ++col) {
    for (size_t i = 0; i < columns_[col].coordinates(); ++i) coordinates_.push_back({col, i});
  }
  std::ranges::stable_sort(coordinates_, std::greater(), [this](const Coordinate& each) {
    return columns_[each.column].relevance();
  });
  coordinates_.resize(std::min(coordinates_.size(), kMostCoordinates));
}

Matrix TableEvidence::coordinatesOf(ConstView rows) const {
  // The kernels want a column, even if no category has repeated yet.
  Matrix points(rows.rows(), std::max<size_t>(coordinates_.size(), 1));
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (size_t i = 0; const auto& [column, index] : coordinates_) {
      points[row][i++] = columns_[column].coordinate(rows[row][column], index);
    }
  }
  return points;
}

void TableEvidence::fitMeans(const Batch& stored) {
  means_ = Matrix(ranges_.size(), unstretched_.cols());
  for (size_t label = 0; label < ranges_.size(); ++label) {
    const auto [first, count] = ranges_[label];
    for (size_t i = 0; i < coordinates_.size(); ++i) {
      const size_t column = coordinates_[i].column;
      double sum = 0;
      double weight = 0;
      for (size_t row = first; row < first + count; ++row) {
        if (!columns_[column].knows(stored.rows[row][column])) continue;
        sum += stored.weights[row] * unstretched_[row][i];
        weight += stored.weights[row];
      }
      if (weight > 0) means_[label][i] = static_cast<float>(sum / weight);
    }
  }
}

void TableEvidence::fillGaps(const Batch& rows, View points) const {
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t i = 0; i < coordinates_.size(); ++i) {
      const size_t column = coordinates_[i].column;
      if (!columns_[column].knows(rows.rows[row][column]))
        points[row][i] = means_[rows.labels[row]][i];
    }
  }
}

TableEvidence::Newcomers TableEvidence::place(const Batch& rows) const {
  if (rows.size() == 0) return {};
  Matrix points = coordinatesOf(rows.rows);
  fillGaps(rows, points);
  scaleColumns(points, stretch_, points);
  return {std::move(points), rows.labels};
}

void TableEvidence::fitLinear(const Batch& stored) {
  const ConstView means = means_;
  const size_t width = std::min(means.cols(), kMostLinearCoordinates);
  Matrix residuals = Matrix::uninitialized(stored.size(), width);
  for (size_t row = 0; row < stored.size(); ++row) {
    subtract(residuals[row], unstretched_[row].first(width),
             means[stored.labels[row]].first(width));
    scale(residuals[row], std::sqrt(stored.weights[row]), residuals[row]);
  }
  Matrix lower = product(transposed(residuals), residuals);
  const auto rows = static_cast<float>(stored.size());
  factorCholesky(lower, 1 + 1e-4F * rows);

  Matrix inverse(width, width);
  const float freedom = std::max(rows - static_cast<float>(means.rows()), 0.0F) + 1;
  for (size_t i = 0; i < width; ++i) inverse[i][i] = std::sqrt(freedom);
  solveLower(lower, inverse);
  precision_ = product(transposed(inverse), inverse);

  const Matrix meansByColumn = transposed(means.colRange(0, width));
  slopes_ = product(precision_, meansByColumn);
  offsets_.resize(means.rows());
  dotDown(meansByColumn, slopes_, offsets_);
  scale(offsets_, -0.5F, offsets_);
}

void TableEvidence::setPower(int power) {
  const auto weightOf = [&](const Coordinate& each) {
    return std::pow(columns_[each.column].relevance(), power);
  };
  double sum = 0;
  for (const Coordinate& each : coordinates_) sum += weightOf(each);
  stretch_.assign(unstretched_.cols(), 0);
  for (size_t i = 0; i < coordinates_.size(); ++i) {
    stretch_[i] = static_cast<float>(std::sqrt(weightOf(coordinates_[i]) / sum));
  }
  points_.reshape(unstretched_.rows(), unstretched_.cols());
  scaleColumns(points_, stretch_, unstretched_);
  pointsByColumn_ = transposed(points_);
  energies_.resize(points_.rows());
  sumSquaresDown(pointsByColumn_, energies_);
  fitBlur();
}

void TableEvidence::fitBlur() {
  const size_t count = points_.rows();
  std::vector<float> products(count);
  std::vector<float> nearest;
  for (size_t probe = 0; probe < count; probe += (count + kBlurProbes - 1) / kBlurProbes) {
    multiplyDense(asConstView(points_[probe]), pointsByColumn_, asView(products));
    for (size_t row = 0; row < count; ++row) {
      const float distance = energies_[probe] + energies_[row] - 2 * products[row];
      products[row] = distance > kSameRow ? -distance : -kFar;
    }
    size_t closest = 0;
    findLargest(products, {&closest, 1});
    nearest.push_back(std::min(-products[closest], 2.0F));
  }
  blur_ = lowerMedian(nearest) / 2;
}

Rows TableEvidence::gapsOf(ConstRow row) const {
  return rowsWhere(coordinates_.size(), [&](size_t i) {
    return !columns_[coordinates_[i].column].knows(row[coordinates_[i].column]);
  });
}

/// Each class fills the gaps G as suits it best. That adds ½ gᵀ (Σ⁻¹ on G)⁻¹ g to its term, where g
/// is Σ⁻¹ (m − z) on G.
void TableEvidence::leaveOutOfLinear(ConstRow point, Rows gaps, Row linear) const {
  std::erase_if(gaps, [this](size_t gap) { return gap >= slopes_.rows(); });
  if (gaps.empty()) return;
  Matrix lower(gaps.size(), gaps.size());
  Matrix pulls = Matrix::gather(slopes_, gaps);
  for (size_t i = 0; i < gaps.size(); ++i) {
    const ConstRow own = precision_[gaps[i]];
    for (size_t j = 0; j < gaps.size(); ++j) lower[i][j] = own[gaps[j]];
    lower[i][i] *= 1 + 1e-5F;  // Rounding must not make it singular.
    const float shared = dot(own, point.first(own.size()));
    for (float& pull : pulls[i]) pull -= shared;
  }
  factorCholesky(lower, 1e-9F);
  solveLower(lower, pulls);
  std::vector<float> gains(linear.size());
  sumSquaresDown(pulls, gains);
  addScaled(linear, 0.5F, gains);
}

void TableEvidence::measure(ConstView rows, std::span<const double> shares,
                            const Newcomers& newcomers, const TermColumns& out) const {
  std::vector<float> histogram(out.classes);
  for (size_t first = 0; first < rows.rows(); first += kTableQueriesAtOnce) {
    checkCancellation();
    const ConstView part = rows.rowRange(first, std::min(kTableQueriesAtOnce, rows.rows() - first));
    const Matrix plain = coordinatesOf(part);
    Matrix linear = product(plain.view().colRange(0, slopes_.rows()), slopes_);
    Matrix points = Matrix::uninitialized(plain.rows(), plain.cols());
    scaleColumns(points, stretch_, plain);
    Matrix products = product(points, pointsByColumn_);
    for (size_t row = 0; row < part.rows(); ++row) {
      const Rows gaps = gapsOf(part[row]);
      leaveOutOfLinear(plain[row], gaps, linear[row]);
      std::ranges::fill(histogram, 0.0F);
      for (size_t col = 0; col < columns_.size(); ++col) {
        addScaled(histogram, 1, columns_[col].logRatios(part[row][col]));
      }
      for (size_t label = 0; label < out.classes; ++label) {
        const Row distances = out.distances(first + row, label);
        distances[kShareTerm] = static_cast<float>(-std::log(shares[label]));
        distances[kHistogramTerm] = -histogram[label];
        distances[kLinearTerm] = -linear[row][label] - offsets_[label];
      }
      scale(products[row], 2, products[row]);
      measureNeighbours(part[row], points[row], gaps, products[row], newcomers, out, first + row);
    }
  }
}

void TableEvidence::measureNeighbours(ConstRow row, ConstRow point, const Rows& gaps, Row closeness,
                                      const Newcomers& newcomers, const TermColumns& out,
                                      size_t at) const {
  addScaled(closeness, -1, energies_);
  for (const size_t gap : gaps) {
    const ConstRow skipped = pointsByColumn_[gap];
    for (size_t i = 0; i < closeness.size(); ++i) closeness[i] += skipped[i] * skipped[i];
  }
  double beyond = 0;
  for (size_t col = 0; col < columns_.size(); ++col) beyond += columns_[col].beyond(row[col]);

  const auto offsetTo = [&](ConstRow other, Row offset) {
    subtract(offset, other, point);
    for (const size_t gap : gaps) offset[gap] = 0;
  };
  size_t newcomer = 0;
  Matrix offsets(kHullCorners + newcomers.labels.size(), point.size());
  Matrix squares(kHullCorners, kHullCorners);
  std::array<size_t, kHullCorners> nearest{};
  for (size_t label = 0; label < out.classes; ++label) {
    const auto [first, count] = ranges_[label];
    size_t corners = std::min(count, kHullCorners);
    if (corners == 0) continue;
    findLargest(closeness.subspan(first, count), std::span(nearest).first(corners));
    for (size_t i = 0; i < corners; ++i) offsetTo(points_[first + nearest[i]], offsets[i]);
    for (; newcomer < newcomers.labels.size() && newcomers.labels[newcomer] == label; ++newcomer) {
      offsetTo(newcomers.points[newcomer], offsets[corners++]);
    }
    corners = keepShortest(offsets.view().rowRange(0, corners));
    const View products = squares.view().rowRange(0, corners).colRange(0, corners);
    gram(offsets.view().rowRange(0, corners), products);
    float least = kFar;
    for (size_t i = 0; i < corners; ++i) least = std::min(least, products[i][i]);
    out.distances(at, label)[kNearestTerm] = static_cast<float>(std::log(least + blur_));
    out.distances(at, label)[kHullTerm] = static_cast<float>(-hullTerm(products, blur_));
    out.match(at, label).distance = static_cast<float>(std::min(least + beyond, 1e30));
    out.match(at, label).landmarkIndex = static_cast<uint32_t>(nearest[0]);
  }
}

}  // namespace atlas
