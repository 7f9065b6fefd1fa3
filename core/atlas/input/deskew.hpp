#pragma once

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Shears a square image so that its ink stands upright, and centres it by mass. The shear is
/// cov(x, y) / var(y) of the ink. A bare line keeps what it leans beyond a written 1, so that "/",
/// "\" and "1" stay apart. An image without ink is copied.
void deskew(ConstRow image, size_t side, Row out);

}  // namespace atlas
