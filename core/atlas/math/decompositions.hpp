// Dense linear algebra. Eigen stays behind this header, so that it is compiled once and a
// program that uses the neuron needs no copy of it.
#pragma once

#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

struct Eigenpairs {
  std::vector<float> values;  ///< Largest first.
  Matrix vectors;             ///< One unit row per value.
};

/// The `count` largest eigenvalues of a symmetric matrix, or all if it has fewer.
Eigenpairs leadingEigenpairs(ConstView symmetric, size_t count);

/// Makes the rows orthonormal by Gram–Schmidt, in order. They must be nearly independent.
void orthonormalize(View rows);

}  // namespace atlas
