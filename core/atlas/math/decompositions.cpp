#include "atlas/math/decompositions.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Relative to the largest. Estimates for eigenvalues further apart are orthogonal to 1e-4 or so.
constexpr float kCloseValues = 3e-3F;

/// Returns the row's length before.
float normalize(Row row) {
  const float length = std::sqrt(squaredNorm(row));
  scale(row, length > 1e-6F ? 1 / length : 0, row);
  return length;
}

/// Makes estimated eigenvectors orthonormal. False if two were much the same vector.
bool separate(Eigenpairs& pairs) {
  auto& [values, vectors] = pairs;
  for (size_t i = 0; i < values.size(); ++i) {
    normalize(vectors[i]);
    for (size_t j = i; j > 0 && values[j - 1] - values[i] < kCloseValues * values[0]; --j) {
      addScaled(vectors[i], -dot(vectors[i], vectors[j - 1]), vectors[j - 1]);
    }
    if (!(normalize(vectors[i]) > 0.9F)) return false;
  }
  return true;
}

void solveInFull(ConstView symmetric, Eigenpairs& pairs) {
  const auto size = static_cast<Eigen::Index>(symmetric.rows());
  const Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>> matrix(
      symmetric.data(), size, size, {static_cast<Eigen::Index>(symmetric.stride())});
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(matrix);
  for (size_t i = 0; i < pairs.values.size(); ++i) {
    const Eigen::Index ascending = size - 1 - static_cast<Eigen::Index>(i);
    std::copy_n(solver.eigenvectors().col(ascending).data(), size, pairs.vectors[i].begin());
  }
}

}  // namespace

Eigenpairs leadingEigenpairs(ConstView symmetric, size_t count, float least) {
  // Smaller eigenvalues, relative to the largest, are the rounding of floats.
  constexpr float kLeastShare = 2e-6F;
  count = std::min(count, symmetric.rows());
  Eigenpairs pairs{std::vector<float>(count), Matrix::uninitialized(count, symmetric.rows())};
  if (count == 0) return pairs;
  estimateEigenpairs(symmetric, pairs.values, pairs.vectors);
  least = std::max(least, kLeastShare * pairs.values.front());
  std::erase_if(pairs.values, [least](float value) { return !(value > least); });
  pairs.vectors.truncate(pairs.values.size());
  if (!separate(pairs)) solveInFull(symmetric, pairs);
  return pairs;
}

void orthonormalize(View rows) {
  for (size_t i = 0; i < rows.rows(); ++i) {
    for (size_t j = 0; j < i; ++j) addScaled(rows[i], -dot(rows[i], rows[j]), rows[j]);
    normalize(rows[i]);
  }
}

}  // namespace atlas
