#pragma once

#include "atlas/model/taught_rows.hpp"

namespace atlas {

/// A row is light if it weighs under this share of its class's usual row, which counts as 1 at
/// most.
constexpr float kShareOfLightRow = 0.01F;

/// Any row may become a landmark or a direction, which then votes whatever it weighs. So of the
/// light rows a few stand for all, each with a usual row's weight, and the rest leave the batch.
///
/// `totals` are those of the classes so far, and gain the rows that stay. It returns the classes
/// whose earlier rows turn out to be light, and to weigh next to nothing all together.
std::vector<Label> thinLightRows(Batch& batch, std::vector<ClassTotal>& totals);

}  // namespace atlas
