// The kind of input, for the front ends that tell it from the data.
#pragma once

#include "atlas/input/row_survey.hpp"
#include "atlas/neuron/options.hpp"

namespace atlas {

/// What the rows look like: "pixels", "embeddings", "table" or "features".
std::string inputFor(const RowSurvey& survey);

/// The same, unless `given` has an `input`. No other option counts. NaN is a gap.
std::string inputFor(const Options& given, ConstView rows);

/// Whether the rows' lengths tell their labels apart where their directions do not. Such rows must
/// not be scaled to unit length, however much the first few looked like embeddings.
bool lengthsTellLabels(ConstView rows, std::span<const std::string> labels);

}  // namespace atlas
