#pragma once

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Shears a square image so that its ink stands upright, and centres it by mass. The shear is
/// cov(x, y) / var(y) of the ink. An image without ink is copied.
void deskew(ConstRow image, size_t side, Row out);

}  // namespace atlas
