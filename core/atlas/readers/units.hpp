// Whether a file's numbers are pixels from 0 to 1, pixels from 0 to 255, or neither.
#pragma once

#include "atlas/input/origin.hpp"
#include "atlas/input/row_survey.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

enum class Units : uint8_t { toOne, to255, asIs };

/// `origin` is that of the neuron that will get the rows. Throws if they cannot be in its units.
Units findUnits(DataSource::Kind kind, const RowSurvey& sample, const Origin& origin);

/// Brings pixels to 0 to 1. Throws if the row is not in these units.
void convert(Datum& example, Units units);

}  // namespace atlas
