#include "atlas/models/table/linear_term.hpp"

#include <cmath>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kMostLinearCoordinates = 256;
// In rows. It holds a wide table steady while its rows are few.
constexpr float kRidgePerCoordinate = 0.08F;
// With fewer rows for each coordinate, new rows lie farther out than the stored ones.
constexpr size_t kRowsPerCoordinateForReach = 10;
constexpr size_t kRowsForReach = 128;
// It begins to fade at this many times the distance that this share of the rows stay within.
constexpr float kReachFactor = 2;
constexpr double kShareWithinReach = 0.9;

}  // namespace

LinearTerm::LinearTerm(const TrainingRows& rows, ConstView points, ConstView means) {
  const size_t width = std::min(means.cols(), kMostLinearCoordinates);
  const auto count = static_cast<float>(rows.size());
  const float meanWeight = sumOf(rows.weights) / count;
  std::vector<float> roots(rows.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    roots[row] = std::sqrt(rows.weights[row] / meanWeight);
  }
  const Matrix meansByColumn = transposed(means.colRange(0, width));
  Matrix residuals = Matrix::uninitialized(width, rows.size());
  for (size_t i = 0; i < width; ++i) {
    const ConstRow from = points[i];
    const ConstRow mean = meansByColumn[i];
    const Row to = residuals[i];
    for (size_t row = 0; row < to.size(); ++row) {
      to[row] = roots[row] * (from[row] - mean[rows.labels[row]]);
    }
  }
  Matrix lower(width, width);
  gram(residuals, lower);
  factorCholesky(lower, 1 + kRidgePerCoordinate * static_cast<float>(width) + 1e-4F * count);

  Matrix inverse(width, width);
  const float freedom = std::max(count - static_cast<float>(means.rows()), 0.0F) + 1;
  for (size_t i = 0; i < width; ++i) inverse[i][i] = std::sqrt(freedom);
  solveLower(lower, inverse);
  precision_ = product(transposed(inverse), inverse);

  slopes_ = product(precision_, meansByColumn);
  offsets_.resize(means.rows());
  dotDown(meansByColumn, slopes_, offsets_);
  scale(offsets_, -0.5F, offsets_);

  if (rows.size() < kRowsPerCoordinateForReach * width) return;
  std::vector<float> distances;
  std::vector<float> point(width);
  for (const size_t row : evenlySpread(rows.size(), kRowsForReach)) {
    for (size_t i = 0; i < width; ++i) point[i] = points[i][row];
    distances.push_back(distanceOf(point, scores(point, {})));
  }
  reach_ = kReachFactor *
           std::max(valueAtShare(distances, kShareWithinReach), static_cast<float>(width));
}

float LinearTerm::distanceOf(ConstRow point, ConstRow scores) const {
  point = point.first(precision_.rows());
  std::vector<float> pulled(point.size());
  multiplyDense(asConstView(point), precision_, asView(pulled));
  return dot(pulled, point) - 2 * largestOf(scores);
}

std::vector<float> LinearTerm::ratios(ConstRow point, const Rows& gaps,
                                      std::span<const double> shares) const {
  std::vector<float> all = scores(point, gaps);
  const float distance = distanceOf(point, all);
  const float trust = distance > reach_ ? std::pow(reach_ / distance, 4.0F) : 1;
  for (size_t label = 0; label < all.size(); ++label) {
    all[label] += static_cast<float>(std::log(shares[label]));
  }
  const float sum = exponentials(all, 1, all, largestOf(all));
  for (size_t label = 0; label < all.size(); ++label) {
    all[label] = 1 - trust + trust * static_cast<float>(all[label] / sum / shares[label]);
  }
  return all;
}

/// Each class fills the gaps G as suits it best. That adds ½ gᵀ (Σ⁻¹ on G)⁻¹ g to its score, where
/// g is Σ⁻¹ (m − z) on G.
std::vector<float> LinearTerm::scores(ConstRow point, Rows gaps) const {
  point = point.first(slopes_.rows());
  std::vector<float> all = offsets_;
  multiplyAdd(asConstView(point), slopes_, asView(all));
  std::erase_if(gaps, [&](size_t gap) { return gap >= point.size(); });
  if (gaps.empty()) return all;
  Matrix lower(gaps.size(), gaps.size());
  Matrix pulls = Matrix::gather(slopes_, gaps);
  for (size_t i = 0; i < gaps.size(); ++i) {
    const ConstRow own = precision_[gaps[i]];
    for (size_t j = 0; j < gaps.size(); ++j) lower[i][j] = own[gaps[j]];
    lower[i][i] *= 1 + 1e-5F;  // Rounding must not make it singular.
    const float shared = dot(own, point);
    for (float& pull : pulls[i]) pull -= shared;
  }
  factorCholesky(lower, 1e-9F);
  solveLower(lower, pulls);
  std::vector<float> gains(all.size());
  sumSquaresDown(pulls, gains);
  addScaled(all, 0.5F, gains);
  return all;
}

}  // namespace atlas
