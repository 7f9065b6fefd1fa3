// Dense triangular factors, for matrices that fit in memory whole.
#pragma once

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Turns the lower half of a Gram matrix into L, where L · Lᵀ = gram + ridge · I. `ridge` must be
/// above 0. The upper half is neither read nor changed.
void factorCholesky(View gram, float ridge);

/// rows = L⁻¹ · rows, where L is the lower half of `lower`.
void solveLower(ConstView lower, View rows);

}  // namespace atlas
