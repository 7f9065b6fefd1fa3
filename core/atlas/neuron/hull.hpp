#pragma once

#include "atlas/math/matrix.hpp"

namespace atlas {

/// The squared distance from `query` to the affine hull of its `count` nearest landmarks, with a
/// ridge that keeps the point on the hull near them. With c their centre and V their offsets
/// from it, one per column:
///
///     min over a of ‖query − c − V·a‖² + ridge · ‖a‖²
///
/// `points` has a landmark in each column, and `closeness` is larger for the nearer ones.
float hullDistance(ConstRow query, ConstView points, ConstRow closeness, size_t count);

}  // namespace atlas
