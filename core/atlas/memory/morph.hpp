#pragma once

#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

class Chart;

/// The point of a chart that lies `amounts[i]` standard deviations along direction i from its
/// mean. Directions without an amount stay at 0.
std::vector<float> morph(const Chart& chart, ConstRow amounts);

}  // namespace atlas
