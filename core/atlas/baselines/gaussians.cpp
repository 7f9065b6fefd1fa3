#include "atlas/baselines/gaussians.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kMostWaiting = 256;
/// Triangles are multiplied in bands this wide, which leaves out nearly all of the other half.
constexpr size_t kBand = 128;
/// For a class whose images are all the same.
constexpr float kLeastVariance = 1e-6F;
/// Of the mean square. Subtracting the means leaves rounding errors, which a ridge must outweigh.
constexpr float kLeastRidge = 1e-4F;

/// Turns the lower triangle of Σ = L·Lᵀ into L⁻¹, by eliminating in place: left of the pivot a
/// row holds the inverse so far, and right of it what remains of Σ.
void invertCholesky(View matrix) {
  std::vector<float> pivotRow(matrix.rows());
  for (size_t p = 0; p < matrix.rows(); ++p) {
    const float pivot = std::max(matrix[p][p], kLeastVariance);
    std::ranges::copy(matrix[p].first(p), pivotRow.begin());
    pivotRow[p] = 1;
    for (size_t r = p + 1; r < matrix.rows(); ++r) {
      pivotRow[r] = std::exchange(matrix[r][p], 0.0F);
      addScaled(matrix[r].first(r + 1), -pivotRow[r] / pivot, ConstRow(pivotRow).first(r + 1));
    }
    scale(matrix[p].first(p + 1), 1 / std::sqrt(pivot), ConstRow(pivotRow).first(p + 1));
    std::ranges::fill(matrix[p].subspan(p + 1), 0.0F);
  }
}

Matrix timesUpperTriangle(ConstView rows, ConstView triangle) {
  Matrix out = Matrix::uninitialized(rows.rows(), rows.cols());
  for (size_t first = 0; first < rows.cols(); first += kBand) {
    const size_t width = std::min(kBand, rows.cols() - first);
    multiply(rows.colRange(0, first + width),
             triangle.rowRange(0, first + width).colRange(first, width),
             out.view().colRange(first, width));
  }
  return out;
}

}  // namespace

Gaussians::Gaussians(size_t inputSize) : moments_(inputSize, inputSize) {}

void Gaussians::learn(ConstRow image, size_t label) {
  Class& own = classes_[label];
  own.sum.resize(image.size());
  addScaled(own.sum, 1, image);
  ++own.count;
  waiting_.append(asConstView(image));
  if (waiting_.rows() == kMostWaiting) absorbWaiting();
  whitening_ = {};
}

void Gaussians::absorbWaiting() {
  if (waiting_.rows() == 0) return;
  for (size_t first = 0; first < moments_.rows(); first += kBand) {
    const size_t width = std::min(kBand, moments_.rows() - first);
    multiplyAdd(transposed(waiting_.view().colRange(first, width)),
                waiting_.view().colRange(0, first + width),
                moments_.view().rowRange(first, width).colRange(0, first + width));
  }
  waiting_.reshape(0, 0);
}

float Gaussians::sumOfSquares() {
  absorbWaiting();
  float squares = 0;
  for (size_t i = 0; i < moments_.rows(); ++i) squares += moments_[i][i];
  return squares;
}

float Gaussians::variance() {
  float squares = sumOfSquares();
  size_t count = 0;
  for (const auto& [label, own] : classes_) {
    squares -= squaredNorm(own.sum) / static_cast<float>(own.count);
    count += own.count;
  }
  return std::max(squares, 0.0F) / static_cast<float>(count * moments_.rows());
}

void Gaussians::fit() {
  absorbWaiting();
  const size_t size = moments_.rows();
  Matrix covariance = moments_;
  Matrix means;
  size_t count = 0;
  for (const auto& [label, own] : classes_) {
    means.append(asConstView(own.sum));
    const Row mean = means[means.rows() - 1];
    scale(mean, 1 / static_cast<float>(own.count), mean);
    for (size_t i = 0; i < size; ++i) addScaled(covariance[i], -own.sum[i], mean);
    count += own.count;
  }
  const float meanSquare = sumOfSquares() / static_cast<float>(count * size);
  for (size_t i = 0; i < size; ++i) {
    scale(covariance[i], 1 / static_cast<float>(count), covariance[i]);
    covariance[i][i] += std::max(ridge_, kLeastRidge * meanSquare);
  }
  invertCholesky(covariance);
  whitening_ = transposed(covariance);
  whitenedMeans_ = timesUpperTriangle(means, whitening_);
}

void Gaussians::score(ConstView images, float ridge, View scores) {
  if (std::exchange(ridge_, ridge) != ridge || whitening_.rows() == 0) fit();
  float logDeterminant = 0;
  for (size_t i = 0; i < whitening_.rows(); ++i) logDeterminant += std::log(whitening_[i][i]);
  const Matrix whitened = timesUpperTriangle(images, whitening_);
  std::vector<float> gap(images.cols());
  for (size_t row = 0; row < images.rows(); ++row) {
    size_t c = 0;
    for (const auto& [label, own] : classes_) {
      std::ranges::copy(whitened[row], gap.begin());
      addScaled(gap, -1, whitenedMeans_[c++]);
      scores[row][label] = std::max(scores[row][label], logDeterminant - squaredNorm(gap) / 2);
    }
  }
}

size_t Gaussians::floats() const {
  const size_t size = moments_.rows();
  return classes_.size() * size + size * (size + 1) / 2;
}

ForkedGaussians::ForkedGaussians(const Settings& lookup, size_t classes, bool shared,
                                 float shrinkage)
    : landmarks_(lookup, PageChoice::found, false),
      classes_(classes),
      shared_(shared),
      shrinkage_(shrinkage) {}

void ForkedGaussians::learn(ConstView images, LabelSpan labels) {
  landmarks_.learn(images, labels);
  const Step& step = landmarks_.latestStep();
  if (step.event == Event::unfamiliar) return;
  for (size_t i = 0; i < labels.size(); ++i) {
    const std::pair key(step.page, shared_ ? 0 : labels[i]);
    groups_.try_emplace(key, images.cols()).first->second.learn(images[i], labels[i]);
  }
}

std::vector<size_t> ForkedGaussians::classify(ConstView images) {
  Matrix scores = Matrix::uninitialized(images.rows(), classes_);
  fill(scores, std::numeric_limits<float>::lowest());
  // One ridge for all. With its own, a compact class would win on the pixels that never vary.
  float variances = 0;
  for (auto& [key, group] : groups_) variances += group.variance();
  const float ridge = shrinkage_ * variances / static_cast<float>(groups_.size());
  for (auto& [key, group] : groups_) group.score(images, ridge, scores);
  return bestOfEachRow(scores);
}

size_t ForkedGaussians::floats() const {
  size_t sum = landmarks_.floats();
  for (const auto& [key, group] : groups_) sum += group.floats();
  return sum;
}

}  // namespace atlas
