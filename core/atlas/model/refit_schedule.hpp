#pragma once

namespace atlas {

/// Deriving a predictor anew costs as much as hundreds of answers, and a few more examples hardly
/// change it. So they are left out of the fit until they exceed this share of those that are in it.
constexpr double kShareLeftOutOfFit = 1.0 / 8;

}  // namespace atlas
