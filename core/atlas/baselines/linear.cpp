#include "atlas/baselines/linear.hpp"

#include <cmath>
#include <limits>

#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/model/page.hpp"

namespace atlas {
namespace {

constexpr size_t kRowsPerUpdate = 256;
constexpr size_t kSubspaceRounds = 6;

/// An orthonormal basis of about the strongest directions, by subspace iteration.
Matrix strongestSubspace(const PackedSymmetric& scatter, size_t count, float ridge) {
  Random random(0);
  Matrix basis = Matrix::uninitialized(count, scatter.size());
  for (size_t i = 0; i < count; ++i) {
    for (float& value : basis[i]) value = random.gaussian();
  }
  for (size_t round = 0; round <= kSubspaceRounds; ++round) {
    if (round > 0) {
      Matrix turned = scatter.times(basis);
      for (size_t i = 0; i < count; ++i) addScaled(turned[i], ridge, basis[i]);
      basis = std::move(turned);
    }
    orthonormalize(basis);
  }
  orthonormalize(basis);  // Rows that were nearly dependent need a second pass.
  return basis;
}

Matrix solveCut(const PackedSymmetric& scatter, size_t directions, float ridge, ConstView means) {
  const Matrix basis = strongestSubspace(scatter, directions, ridge);
  const Matrix columns = transposed(basis);
  const Matrix square = product(scatter.times(basis), columns);
  PackedSymmetric within(directions);
  for (size_t i = 0; i < directions; ++i)
    std::ranges::copy(square[i].first(i + 1), within.row(i).begin());
  const double others =
      (scatter.trace() - within.trace()) / static_cast<double>(scatter.size() - directions);
  const float precision = 1 / (std::max(static_cast<float>(others), 0.0F) + ridge);

  const Matrix along = product(means, columns);
  Matrix solved = std::move(within).solve(ridge, along);
  for (size_t c = 0; c < means.rows(); ++c) addScaled(solved[c], -precision, along[c]);
  solved = product(solved, basis);
  for (size_t c = 0; c < means.rows(); ++c) addScaled(solved[c], precision, means[c]);
  return solved;
}

}  // namespace

Linear::Linear(size_t inputSize, size_t classes, float shrinkage)
    : shrinkage_(shrinkage), means_(classes, inputSize), counts_(classes), scatter_(inputSize) {}

void Linear::learn(ConstView images, LabelSpan labels) {
  rule_ = {};
  for (const auto& [label, rows] : rowsByLabel(std::vector<Label>(labels.begin(), labels.end()))) {
    Matrix own = Matrix::gather(images, rows);
    centreOnClass(own, means_[label], static_cast<double>(counts_[label]));
    counts_[label] += rows.size();
    waiting_.append(own);
  }
  if (waiting_.rows() >= kRowsPerUpdate) absorbWaiting();
}

void Linear::absorbWaiting() {
  scatter_.addProducts(waiting_);
  waiting_.truncate(0);
}

std::vector<size_t> Linear::classify(ConstView images) {
  if (!rule_) {
    absorbWaiting();
    const double ridge = shrinkage_ * scatter_.trace() / static_cast<double>(scatter_.size());
    rule_ = solve(scatter_, std::max(static_cast<float>(ridge), 1e-3F));
  }
  Matrix scores = rule_(images);
  for (size_t row = 0; row < scores.rows(); ++row) {
    for (size_t c = 0; c < counts_.size(); ++c) {
      if (counts_[c] == 0) scores[row][c] = std::numeric_limits<float>::lowest();
    }
  }
  return bestOfEachRow(scores);
}

StreamingLda::StreamingLda(size_t inputSize, size_t classes, float shrinkage, size_t directions)
    : Linear(inputSize, classes, shrinkage), directions_(directions < inputSize ? directions : 0) {}

size_t StreamingLda::floats() const {
  const size_t size = means().cols();
  return means().rows() * size +
         (directions_ > 0 ? directions_ * (size + 1) : size * (size + 1) / 2);
}

Linear::Rule StreamingLda::solve(PackedSymmetric scatter, float ridge) const {
  const Discriminant fitted(means(), directions_ > 0
                                         ? solveCut(scatter, directions_, ridge, means())
                                         : std::move(scatter).solve(ridge, means()));
  return [fitted](ConstView rows) { return fitted.likelihoods(rows); };
}

Linear::Rule StreamingRidge::solve(PackedSymmetric scatter, float ridge) const {
  // The second moments are the scatter plus each class's count times its mean's square.
  Matrix rows(means());
  const auto timesRoots = [&] {
    for (size_t c = 0; c < rows.rows(); ++c)
      scale(rows[c], std::sqrt(static_cast<float>(counts()[c])), rows[c]);
  };
  timesRoots();
  scatter.addProducts(rows);
  timesRoots();
  return [weights = transposed(std::move(scatter).solve(ridge, rows))](ConstView images) {
    return product(images, weights);
  };
}

}  // namespace atlas
