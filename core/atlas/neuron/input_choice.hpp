// The kind of input, for the front ends that tell it from the data.
#pragma once

#include "atlas/input/row_survey.hpp"
#include "atlas/neuron/options.hpp"

namespace atlas {

/// For rows that are no pixels: "table", "embeddings" or "features". `given` are the user's
/// options. Those that size or choose the parts of a neuron for features keep that meaning.
std::string inputForFeatures(const Options& given, const RowSurvey& survey);

/// The same for any rows, so it may also be "pixels". NaN is a gap.
std::string inputFor(const Options& given, ConstView rows);

}  // namespace atlas
