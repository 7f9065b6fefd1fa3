#pragma once

#include "atlas/math/matrix.hpp"
#include "atlas/math/rows.hpp"

namespace atlas {

/// The places of the `count` least values, the least first and the earlier of two equals first.
Rows leastFirst(ConstRow values, size_t count);

}  // namespace atlas
