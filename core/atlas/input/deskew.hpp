#pragma once

#include <cstdint>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// With `allButLines`, a bare line keeps what it leans beyond a written 1, so that "/", "\" and "1"
/// stay apart.
enum class Straighten : uint8_t { nothing, all, allButLines };

/// Shears a square image so that its ink stands upright, and centres it by mass. The shear is
/// cov(x, y) / var(y) of the ink. An image without ink is copied.
void deskew(ConstRow image, size_t side, Straighten what, Row out);

}  // namespace atlas
