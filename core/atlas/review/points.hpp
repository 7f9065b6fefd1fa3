// Rows as points, between which a plain distance means something.
#pragma once

#include "atlas/input/encoder.hpp"
#include "atlas/math/random.hpp"

namespace atlas {

/// Some of the inputs as the encoder sees them, or as they are during its warm-up, around their
/// mean. With `cells` they are a table's: numbers are standardised, a gap is the mean, and each
/// category is a direction.
Matrix pointsOf(const Encoder& encoder, bool cells, ConstView inputs, const Rows& chosen);

/// Orders the rows along the line through two random ones of them. Halves of that order are
/// compact.
void sortAlongRandomLine(ConstView points, std::span<size_t> rows, Random& random);

}  // namespace atlas
