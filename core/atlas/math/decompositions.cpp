#include "atlas/math/decompositions.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {

Eigenpairs leadingEigenpairs(ConstView symmetric, size_t count) {
  const auto size = static_cast<Eigen::Index>(symmetric.rows());
  const Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>> matrix(
      symmetric.data(), size, size, {static_cast<Eigen::Index>(symmetric.stride())});
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(matrix);
  count = std::min(count, symmetric.rows());
  Eigenpairs pairs{std::vector<float>(count), Matrix::uninitialized(count, symmetric.rows())};
  for (size_t i = 0; i < count; ++i) {
    const Eigen::Index ascending = size - 1 - static_cast<Eigen::Index>(i);
    pairs.values[i] = solver.eigenvalues()[ascending];
    std::copy_n(solver.eigenvectors().col(ascending).data(), size, pairs.vectors[i].begin());
  }
  return pairs;
}

void orthonormalize(View rows) {
  for (size_t i = 0; i < rows.rows(); ++i) {
    for (size_t j = 0; j < i; ++j) addScaled(rows[i], -dot(rows[i], rows[j]), rows[j]);
    const float length = std::sqrt(squaredNorm(rows[i]));
    scale(rows[i], length > 1e-6F ? 1 / length : 0, rows[i]);
  }
}

}  // namespace atlas
