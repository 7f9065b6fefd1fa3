#pragma once

#include <cstdint>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// `count` rows, each the square image as a slightly different hand would have drawn it: moved by
/// a random polynomial of degree two. A class taught from a few drawings has too few directions
/// to compete with one that has seen thousands, and these supply the rest.
Matrix variations(ConstRow image, size_t count, uint64_t seed);

}  // namespace atlas
