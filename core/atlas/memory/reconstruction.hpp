// Rows that are made from a chart, for showing.
#pragma once

#include "atlas/memory/chart.hpp"
#include "atlas/model/answer.hpp"

namespace atlas {

/// The point of a chart that lies `amounts[i]` standard deviations along direction i from its
/// mean. Directions without an amount stay at 0.
std::vector<float> morph(const Chart& chart, ConstRow amounts);

/// Rebuilds `why.input` from the chart's mean, one direction at a time.
void addReconstructions(const Chart& chart, Explanation& why);

}  // namespace atlas
