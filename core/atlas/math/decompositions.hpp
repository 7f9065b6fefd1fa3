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

/// Up to `count` of a Gram matrix's largest eigenvalues: those above `least` and above rounding.
Eigenpairs leadingEigenpairs(ConstView symmetric, size_t count, float least = 1e-30F);

/// Makes the rows orthonormal by Gram–Schmidt, in order. They must be nearly independent.
void orthonormalize(View rows);

}  // namespace atlas
